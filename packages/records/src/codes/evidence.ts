import type { CodeTable } from "./kinds.ts";

export const EVIDENCE_CODES = {
  object_missing: ["error", "An object is not in the state."],
  object_corrupt: ["error", "An object's content does not match its name."],
  object_too_large: ["error", "An object is past the size cap."],
  lock_timeout: ["error", "Another process held a lock for too long."],
} as const satisfies CodeTable;
