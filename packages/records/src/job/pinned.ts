import type { Gateway } from "../config/gateway.ts";
import type { PushSettings } from "../config/push.ts";
import type { SandboxSettings } from "../config/sandbox.ts";
import type { Digest } from "../digest.ts";
import type { Job, WrittenJob } from "./job.ts";

export type PinnedAgent = Omit<Job["agent"], "tier" | "gateway" | "patch" | "patch_file"> & { patch?: Digest };

export type PinnedVerify = Omit<Job["verify"], "test_patch" | "test_patch_file"> & { test_patch?: Digest };

/** What a job asks for. It is read from the job and its files alone, so it is the same on any machine. */
export interface JobTerms extends Pick<
  Job,
  "id" | "role" | "start_from" | "output_schema" | "write_allowed" | "setup"
> {
  prompt?: Digest;
  verify: PinnedVerify;
  /** Covers the work that was asked for: role, prompt, starting patch, and the agent's command or patch. */
  task_digest: Digest;
  /** Covers how the work is judged: `verify`, `write_allowed`, `setup`, `output_schema` and its own sandbox's `image` and `env`. */
  policy_digest: Digest;
}

/** The object at the root of a chain of blocks. No later tool reads the job file or the config again. */
export interface PinnedJob extends JobTerms, Pick<Job, "commit" | "timeout_s" | "budget"> {
  kind: "job";
  /** The job's fields as they travel on the pipe: absolute paths, the base as a commit, and no `meta`. */
  written: WrittenJob;
  repo: string;
  base: string;
  base_tree: string;
  agent: PinnedAgent;
  gateway: Gateway | null;
  deny_models: string[];
  branch: string;
  sandbox: SandboxSettings;
  push: PushSettings;
  /** The job file, the config and the hidden tests: no sandbox may see them, even beneath a mount. */
  private_paths: string[];
}
