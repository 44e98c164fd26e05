import type { CodeTable } from "./kinds.ts";

export const GRADE_CODES = {
  tests_failed: ["fail", "A test failed, or the command exited with a non-zero status."],
  inherited_failures: ["fail", "The only tests that failed also fail on the base, and `allow_failing` omits them."],
  tests_missing: ["fail", "A test that must run was absent, skipped or expected to fail."],
  no_tests: ["fail", "The report holds no test that ran and passed."],
  no_report: ["fail", "The command left no JUnit XML or TAP in `$REPORT`."],
  report_incomplete: ["fail", "The report is cut off, lacks its plan or bails out."],
  nothing_fixed: ["fail", "`require_fixed` is set, and no test that fails on the base passes now."],
  delivered_failed: ["fail", "The judge's tests pass, but the agent's own versions of them do not."],
  answer_mismatch: ["fail", "A reviewer's answer differs from `verify.answer`."],
  test_patch_rejected: ["error", "The hidden tests do not apply to the base."],
} as const satisfies CodeTable;
