import type { CodeTable } from "./kinds.ts";

export const SANDBOX_CODES = {
  sandbox_unavailable: ["error", "The sandbox would not start, or its engine failed."],
  sandbox_not_isolated: ["error", "The live sandbox was weaker than asked for, so its command was never started."],
  memory_limit: ["fail", "The run used more memory than `sandbox.limits.memory_mb`."],
  process_limit: ["fail", "The run had more processes and threads than `sandbox.limits.processes`."],
  disk_limit: ["fail", "The run wrote more than `sandbox.limits.disk_mb`."],
} as const satisfies CodeTable;
