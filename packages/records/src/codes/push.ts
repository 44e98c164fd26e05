import type { CodeTable } from "./kinds.ts";

export const PUSH_CODES = {
  push_refused: ["fail", "The commit breaks one of push-gate's rules. The findings give each path and rule."],
  tree_mismatch: ["fail", "The commit is not the verified tree on the verified base."],
  branch_exists: ["fail", "The branch holds something other than this base and tree."],
  default_branch: ["fail", "The branch is the remote's default branch."],
  branch_checked_out: ["fail", "The branch is checked out in a work tree."],
  base_not_on_remote: ["fail", "The remote lacks the base, so a push would publish commits that nobody checked."],
  push_failed: ["error", "The remote could not be reached in time, or it turned the push down."],
  zizmor_failed: ["error", "A workflow changed, and zizmor is missing or could not audit it."],
} as const satisfies CodeTable;
