import * as z from "zod";
import { SealaneError } from "../error.ts";
import { strict, text, variableName } from "../fields.ts";

const megabytes = z
  .int()
  .positive()
  .max(2 ** 30);

export const sandboxSchema = strict({
  engine: z.enum(["bwrap", "docker"]).optional(),
  image: text.optional().describe("The image, for the docker engine."),
  mounts: z.array(text).optional().describe("Host paths to mount read-only."),
  env: z.record(variableName, z.string().regex(/^[^\0]*$/, "must not contain a NUL character")).optional(),
  workspace: z.enum(["auto", "overlay", "copy"]).optional().describe("How bubblewrap lays out the workspace."),
  limits: strict({
    memory_mb: megabytes.min(16).optional().describe("Default: three quarters of the machine's."),
    processes: z.int().positive().max(1_000_000).optional().describe("Threads count too. Default: 4096."),
    disk_mb: megabytes.optional().describe("What one run may write. Default: 32768."),
    cpus: z.number().min(0.01).max(10_000).optional().describe("Default: all of them."),
  }).optional(),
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
