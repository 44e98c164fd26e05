import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { type Digest, digestOfJson } from "@sealane/records";
import { gitFolders } from "@sealane/repo";
import { type Description, openSandbox, type SandboxSpec } from "@sealane/sandbox";
import type { JobContext } from "@sealane/store";

export type SpecContext = Pick<JobContext, "job" | "state">;

/** The one specification of a job's sandbox, for probe, setup, dispatch and grade. A run adds only variables and programs. */
export function sandboxSpec(
  { job, state }: SpecContext,
  { env = {}, programs = [] }: Partial<Pick<SandboxSpec, "env" | "programs">> = {},
): SandboxSpec {
  const hidden = [homedir(), ...state.privatePaths, ...job.private_paths, job.repo, ...gitFolders(job.repo)];
  return { settings: job.sandbox, hidden: [...new Set(hidden)], programs, env };
}

/** The sandbox as it is now. Its digest leaves out the hidden paths, which differ from job to job. */
export async function describeSandbox(context: SpecContext): Promise<{ description: Description; digest: Digest }> {
  const spec = sandboxSpec(context);
  const description = await (await openSandbox(spec)).describe();
  const { engine, image, limits } = description;
  return { description, digest: digestOfJson({ settings: spec.settings, engine, image, limits }) };
}

export async function sandboxDigest(context: SpecContext): Promise<Digest> {
  return (await describeSandbox(context)).digest;
}

/** What a cached result of a run takes from its sandbox. */
export async function sandboxKey(context: SpecContext): Promise<{ sandbox: Digest; toolchain: string }> {
  const { digest, description } = await describeSandbox(context);
  return { sandbox: digest, toolchain: description.toolchain };
}

export function bootId(): string {
  return readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
}
