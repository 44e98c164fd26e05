import {
  canonicalJson,
  type Chain,
  failureOf,
  isBrokenChain,
  isDigest,
  jobFieldsOf,
  listSome,
  type Problem,
  recordOf,
  type StageName,
  STAGES,
  stagesBefore,
  TOOL_OF_STAGE,
} from "@sealane/records";
import { loadChain, type State } from "@sealane/store";

type Fields = Record<string, unknown>;

export interface Authenticated {
  /** What the store holds. The pipe only says where to look. */
  chain: Chain;
  problem?: Problem | undefined;
}

/** Finds a record's chain up to `stage`, and tells whether the pipe departs from it. */
export function authenticate(record: Fields, stage: StageName, state: State): Authenticated {
  const needed = stagesBefore(stage);
  const chain = findChain(record, needed, state);
  const failure = failureOf(chain.blocks);
  if (failure && isBrokenChain(failure)) return { chain };
  if (!chain.pinned) return { chain, problem: unpinned(record, state) };
  return { chain, problem: findEdit(record, chain, needed) ?? findGap(record, needed) };
}

function findChain(record: Fields, needed: StageName[], state: State): Chain {
  const pointers = [...needed.toReversed().map((stage) => (record[stage] as Fields | null)?.digest), record.pinned];
  let foreign: Chain | undefined;
  for (const pointer of pointers.filter(isDigest)) {
    try {
      const chain = loadChain(state.objects, pointer);
      if (STAGES.some((stage) => chain.blocks[stage] && !needed.includes(stage))) continue;
      // A block pasted from another job must not fail that job in this one's place.
      if (!chain.pinned || chain.pinned.job.id === record.id) return chain;
      foreign ??= chain;
    } catch {
      // The comparison with the pipe reports it.
    }
  }
  return foreign ?? { blocks: {} };
}

function unpinned(record: Fields, state: State): Problem {
  const message = record.pinned
    ? `The state ${state.root} does not hold this job. Give every tool the same --state.`
    : `No tool has pinned this job. Start the pipeline with ${TOOL_OF_STAGE.probe}.`;
  return { code: "stage_missing", message };
}

function findEdit(record: Fields, chain: Chain, needed: StageName[]): Problem | undefined {
  const stored: Fields = { ...recordOf(chain) };
  const keys = new Set([
    ...Object.keys({ ...jobFieldsOf(record), ...jobFieldsOf(stored) }).filter((key) => key !== "meta"),
    ...needed.filter((stage) => record[stage] !== undefined),
    "pinned",
    "provider",
    "endpoint",
    "pass_through",
  ]);
  const edited = [...keys].filter((key) => canonicalJson({ it: record[key] }) !== canonicalJson({ it: stored[key] }));
  if (edited.length === 0) return undefined;
  return {
    code: "stage_mismatch",
    message: `The record differs from the state in ${listSome(edited)}. To change a job, edit it before the first tool.`,
  };
}

function findGap(record: Fields, needed: StageName[]): Problem | undefined {
  const missing = needed.find((stage) => record[stage] === undefined);
  if (!missing) return undefined;
  return { code: "stage_missing", message: `The record has no ${missing} block. Run ${TOOL_OF_STAGE[missing]} first.` };
}
