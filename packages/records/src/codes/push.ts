import type { CodeTable } from "./kinds.ts";

export const PUSH_CODES = {
  branch_exists: ["fail", "The branch holds something other than this base and tree."],
} as const satisfies CodeTable;
