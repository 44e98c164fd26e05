import type { CodeTable } from "./kinds.ts";

export const STREAM_CODES = {
  invalid_input: ["input", "A line is not a valid job, or names a repository, revision or file that is not there."],
  invalid_usage: ["input", "A flag, a variable or the config is wrong."],
  stage_missing: ["error", "A tool that must run earlier did not run on this record."],
  stage_mismatch: ["error", "The job or a block on the pipe differs from what the state holds."],
  upstream_incomplete: ["error", "The tool before this one never marked that it finished."],
  interrupted: ["error", "A signal or a closed stdout stopped the job."],
  storage_failed: ["error", "A disk is full, read-only or not accessible."],
  demo_failed: ["error", "The demo turned out otherwise than it should."],
  internal_error: ["error", "A fault in Sealane."],
} as const satisfies CodeTable;
