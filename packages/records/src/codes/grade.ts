import type { CodeTable } from "./kinds.ts";

export const GRADE_CODES = {
  tests_failed: ["fail", "A test failed, or the command exited with a non-zero status."],
} as const satisfies CodeTable;
