import type { Trees } from "@sealane/repo";
import type { Finished, Run } from "@sealane/sandbox";
import type { Salvaged } from "./run/salvage.ts";

export interface Task extends Pick<
  Run,
  "argv" | "stdin" | "readOnly" | "masks" | "files" | "accept" | "timeoutMs" | "stop" | "wants"
> {
  /** The git tree that the workspace holds. Default: the base's. */
  tree?: string;
  /** The tree whose setup must lie beneath. Default: that of `tree` if it works, and else the base's. */
  setupFor?: string;
  env?: Record<string, string>;
  /** Values that are blanked in the log and in the live output. */
  secrets?: string[];
  programs?: string[];
  /** Gets all of stdout, blanked but uncapped, as it comes. */
  onStdout?(chunk: Buffer): void;
}

export interface Result extends Pick<Finished, "exitCode" | "timedOut" | "limit" | "readOutput"> {
  /** stdout and stderr together. Past the cap, the start and the end. */
  log: Buffer;
  /** The tree that the task left behind. */
  capture(): Promise<Salvaged>;
}

/** One job's base, ready for any number of runs, each in a fresh sandbox. It lasts until its callback ends. */
export interface Workspace {
  trees: Trees;
  /** All that a run's result depends on besides its task: sandbox, toolchain and setup. For cache keys. */
  environment(): Promise<object>;
  run(task: Task): Promise<Result>;
}
