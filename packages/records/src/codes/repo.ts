import type { CodeTable } from "./kinds.ts";

export const REPO_CODES = {
  git_failed: ["error", "git could not read or write what the job needs."],
  patch_rejected: ["fail", "A patch does not apply."],
  unsupported_change: ["fail", "A change cannot be carried by a patch."],
} as const satisfies CodeTable;
