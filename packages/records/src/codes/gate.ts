import type { CodeTable } from "./kinds.ts";

export const GATE_CODES = {
  probe_stale: ["fail", "The probe is too old, or belongs to another boot, sandbox or policy."],
  missing_key: ["error", "The gateway's key is not set."],
} as const satisfies CodeTable;
