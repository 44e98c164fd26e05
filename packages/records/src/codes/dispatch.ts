import type { CodeTable } from "./kinds.ts";

export const DISPATCH_CODES = {
  scope_violation: ["fail", "The agent changed a path outside `write_allowed`."],
  empty_patch: ["fail", "The agent changed nothing."],
  timeout: ["fail", "The deadline passed."],
  budget_exceeded: ["fail", "The agent spent its budget of requests or tokens."],
} as const satisfies CodeTable;
