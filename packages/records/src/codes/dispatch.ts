import type { CodeTable } from "./kinds.ts";

export const DISPATCH_CODES = {
  scope_violation: ["fail", "The agent changed a path outside `write_allowed`."],
  empty_patch: ["fail", "The agent changed nothing."],
  timeout: ["fail", "The deadline passed."],
  budget_exceeded: ["fail", "The agent spent its budget of requests or tokens."],
  secret_leaked: ["fail", "The agent wrote the value of a passed variable into its patch or answer."],
  invalid_answer: ["fail", "A reviewer's answer does not fit `output_schema`."],
  agent_missing: ["error", "The back end's CLI is not installed."],
  agent_failed: ["error", "The agent exited with an error, or ended without a result."],
  gateway_failed: ["error", "The gateway failed. `dispatch.class` says how."],
  gateway_stopped: ["error", "An earlier job found this gateway's key refused or its credit spent."],
} as const satisfies CodeTable;
