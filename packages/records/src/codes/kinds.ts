/**
 * `fail` is a verdict against the job, or a finding. `input` is the operator's mistake.
 * `error` means that no verdict could be reached.
 */
export type CodeKind = "fail" | "input" | "error";

export type CodeTable = Record<string, readonly [kind: CodeKind, meaning: string]>;

export const EXIT_CODES = { fail: 1, input: 2, error: 3 } as const satisfies Record<CodeKind, number>;
