/** The blocks of a record, in the order in which they are chained. */
export const STAGES = ["proxy", "probe", "gate", "dispatch", "grade", "receipt", "push"] as const;

export type StageName = (typeof STAGES)[number];

export const TOOL_OF_STAGE = {
  proxy: "proxy-render",
  probe: "netprobe",
  gate: "g5-gate",
  dispatch: "dispatch",
  grade: "grade",
  receipt: "receipt",
  push: "push-gate",
} as const satisfies Record<StageName, string>;

type Before<Name, List> = List extends readonly [infer First, ...infer Rest]
  ? First extends Name
    ? never
    : First | Before<Name, Rest>
  : never;

export type StageBefore<Name extends StageName> = Extract<Before<Name, typeof STAGES>, StageName>;

export function stagesBefore(name: StageName): StageName[] {
  return STAGES.slice(0, STAGES.indexOf(name));
}
