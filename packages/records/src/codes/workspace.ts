import type { CodeTable } from "./kinds.ts";

export const WORKSPACE_CODES = {
  isolation_broken: ["fail", "A check found that the sandbox does not isolate."],
  setup_failed: ["error", "The setup command failed."],
} as const satisfies CodeTable;
