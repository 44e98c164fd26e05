import type { CodeTable } from "./kinds.ts";

export const GATE_CODES = {
  probe_stale: ["fail", "The probe is too old, or belongs to another boot, sandbox or policy."],
  role_denied: ["fail", "The back end cannot take this role."],
  effort_denied: ["fail", "The back end has no such effort."],
  model_denied: ["fail", "The model or the advisor is malformed, in `deny_models`, or not in the gateway's `models`."],
  provider_denied: ["fail", "The gateway lists a provider that is not in `providers`, or has no model list."],
  same_family: ["fail", "The reviewer is not known to be of another model family than the patch's author."],
  missing_key: ["error", "The gateway's key is not set, or cannot be used."],
  gateway_unreachable: ["error", "The gateway did not answer the request for its model list."],
} as const satisfies CodeTable;
