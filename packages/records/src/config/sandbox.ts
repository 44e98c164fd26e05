import * as z from "zod/mini";
import { SealaneError } from "../error.ts";
import { matching, optional, positiveInt, strict, text, variableName } from "../fields.ts";

const megabytes = positiveInt.check(z.maximum(2 ** 30));

export const sandboxSchema = strict({
  engine: optional(z.enum(["bwrap", "docker"])),
  image: optional(text, "The image, for the docker engine."),
  mounts: optional(z.array(text), "Host paths to mount read-only."),
  env: optional(z.record(variableName, matching(/^[^\0]*$/, "must not contain a NUL character"))),
  workspace: optional(z.enum(["auto", "overlay", "copy"]), "How bubblewrap lays out the workspace."),
  limits: optional(
    strict({
      memory_mb: optional(megabytes.check(z.minimum(16)), "Default: three quarters of the machine's."),
      processes: optional(positiveInt.check(z.maximum(1_000_000)), "Threads count too. Default: 4096."),
      disk_mb: optional(megabytes, "What one run may write. Default: 32768."),
      cpus: optional(z.number().check(z.minimum(0.01), z.maximum(10_000)), "Default: all of them."),
    }),
  ),
});

/** The config's sandbox with the job's laid over it. Mounts are absolute. */
export type SandboxSettings = z.output<typeof sandboxSchema>;

export function resolveSandbox(config: SandboxSettings, job: SandboxSettings = {}): SandboxSettings {
  const { image, ...settings } = {
    ...config,
    ...job,
    env: { ...config.env, ...job.env },
    limits: { ...config.limits, ...job.limits },
  };
  if (settings.engine === "docker") {
    if (!image) throw new SealaneError("invalid_input", "sandbox.image: is required by the docker engine.");
    return { ...settings, image };
  }
  // The config's image may be there for the jobs that choose Docker.
  if (job.image) throw new SealaneError("invalid_input", 'sandbox.image: needs "engine": "docker".');
  return settings;
}
