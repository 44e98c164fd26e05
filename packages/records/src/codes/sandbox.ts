import type { CodeTable } from "./kinds.ts";

export const SANDBOX_CODES = {
  sandbox_unavailable: ["error", "The sandbox would not start."],
} as const satisfies CodeTable;
