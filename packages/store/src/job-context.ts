import type { PinnedJob } from "@sealane/records";
import type { State } from "./state.ts";

/** What any work on one job needs. */
export interface JobContext {
  job: PinnedJob;
  state: State;
  /** `--fresh`: cached results of runs may not serve. */
  fresh: boolean;
  /** Aborts on Ctrl-C, SIGTERM or a closed stdout. */
  signal: AbortSignal;
  /** Tells the operator something, on stderr. */
  note(message: string): void;
  /** Takes a sandbox's output as it comes, for `sealane logs -f`. */
  live(output: Uint8Array): void;
}
