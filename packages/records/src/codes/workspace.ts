import type { CodeTable } from "./kinds.ts";

export const WORKSPACE_CODES = {
  isolation_broken: ["fail", "A check found that the sandbox does not isolate."],
  probe_inconclusive: ["error", "A canary did not answer from outside the sandbox, so the probe could show nothing."],
  setup_failed: ["error", "The setup command failed."],
  setup_broken: ["fail", "The setup command works on the base and fails with the patch."],
  repo_missing: ["error", "The job's repository is no longer there."],
} as const satisfies CodeTable;
