import {
  type Chain,
  JOB_ID_PATTERN,
  jobFieldsOf,
  type Problem,
  SealaneError,
  type StageName,
  STAGES,
  type StreamRecord,
} from "@sealane/records";
import type { State } from "@sealane/store";
import type { Entry } from "../input/entries.ts";
import { isRefusal, type Refused, takeOrRefuse } from "../input/refusal.ts";
import type { Pinner } from "../pin/pinner.ts";
import { authenticate } from "./authenticate.ts";

type Fields = Record<string, unknown>;

export interface Admitted {
  id: string;
  chain: Chain;
  /** The stages that are still to run begin with this one. */
  from: StageName;
  problem?: Problem | undefined;
  /** What the store does not hold: `meta`, or all the fields of a job that was never pinned. */
  carried: Fields;
}

export interface Intake {
  state: State;
  stages: readonly StageName[];
  /** Only the first tool has one. */
  pinner: Pinner | undefined;
}

/** Whether the line is the work of an earlier tool in this pipeline, and not a job to pin. */
export function isHandedOn(record: Fields, { stages, pinner }: Intake): boolean {
  if (!pinner || (isRefusal(record) && record.id === undefined)) return true;
  // The first stage may have run on its own. Any longer record is a finished one, to be run again as its job.
  const [first, ...later] = STAGES;
  const isFromFirst = record[first] !== undefined || String(record.run).startsWith(`${first}-`);
  return stages.length > 1 && isFromFirst && later.every((stage) => record[stage] === undefined);
}

export function takeIn(entry: Entry, intake: Intake): Promise<Admitted | Refused> {
  const [stage = STAGES[0]] = intake.stages;
  return takeOrRefuse(entry, stage, async (value) => {
    if (!intake.pinner || isHandedOn(value, intake)) return resume(value, intake);
    const job = await intake.pinner.pin(value, entry.line);
    const pinned = { digest: intake.state.objects.putJson(job), job };
    return { id: job.id, chain: { pinned, blocks: {} }, from: stage, carried: { meta: value.meta } };
  });
}

function resume(record: Fields, { state, stages, pinner }: Intake): Admitted | Refused {
  if (isRefusal(record)) return { refused: record as unknown as StreamRecord, isRelayed: true };
  if (pinner?.overridesGateway) {
    throw new SealaneError("invalid_usage", "This job is pinned already. Give --provider to the first tool.");
  }
  const from = stages[pinner ? 1 : 0] ?? STAGES[0];
  const { chain, problem } = authenticate(record, from, state);
  const id = chain.pinned?.job.id ?? record.id;
  if (typeof id !== "string" || !JOB_ID_PATTERN.test(id)) {
    throw new SealaneError("invalid_input", "is not a record: it has no valid id.");
  }
  return { id, chain, from, problem, carried: chain.pinned ? { meta: record.meta } : jobFieldsOf(record) };
}
