import { DISPATCH_CODES } from "./codes/dispatch.ts";
import { EVIDENCE_CODES } from "./codes/evidence.ts";
import { GATE_CODES } from "./codes/gate.ts";
import { GRADE_CODES } from "./codes/grade.ts";
import { type CodeKind, EXIT_CODES } from "./codes/kinds.ts";
import { PUSH_CODES } from "./codes/push.ts";
import { REPO_CODES } from "./codes/repo.ts";
import { SANDBOX_CODES } from "./codes/sandbox.ts";
import { STREAM_CODES } from "./codes/stream.ts";
import { WORKSPACE_CODES } from "./codes/workspace.ts";

/** The closed list of codes. docs/codes.md is made from it. */
export const CODES = {
  ...STREAM_CODES,
  ...SANDBOX_CODES,
  ...WORKSPACE_CODES,
  ...GATE_CODES,
  ...REPO_CODES,
  ...DISPATCH_CODES,
  ...GRADE_CODES,
  ...EVIDENCE_CODES,
  ...PUSH_CODES,
};

export type Code = keyof typeof CODES;

export function isCode(value: unknown): value is Code {
  return typeof value === "string" && Object.hasOwn(CODES, value);
}

export function kindOf(code: Code): CodeKind {
  return CODES[code][0];
}

export function exitCodeFor(code: Code): number {
  return EXIT_CODES[kindOf(code)];
}
