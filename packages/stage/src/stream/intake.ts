import {
  type Chain,
  type Failure,
  isCode,
  JOB_ID_PATTERN,
  jobFieldsOf,
  type Problem,
  problemOf,
  SealaneError,
  type StageName,
  STAGES,
  type StreamRecord,
} from "@sealane/records";
import type { State } from "@sealane/store";
import type { Entry } from "../input/entries.ts";
import type { Pinner } from "../pin/pinner.ts";
import { authenticate } from "./authenticate.ts";

type Fields = Record<string, unknown>;

/** A line that is no job. It travels to the end of the pipeline as it is. */
export interface Refused {
  refused: StreamRecord;
  /** An earlier tool refused it, and has said so already. */
  isRelayed?: boolean;
}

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

export function refuse({ line, value }: Entry, stage: StageName, { code, message }: Problem): Refused {
  const failure: Failure = { stage, code, line, message: `line ${line}: ${message}` };
  return { refused: { ...(value && jobFieldsOf(value)), ok: false, failure } };
}

/** Whether the line is the work of an earlier tool in this pipeline, and not a job to pin. */
export function isHandedOn(record: Fields, { stages, pinner }: Intake): boolean {
  if (!pinner || (isRefusal(record) && record.id === undefined)) return true;
  // The first stage may have run on its own. Any longer record is a finished one, to be run again as its job.
  const [first, ...later] = STAGES;
  const isFromFirst = record[first] !== undefined || String(record.run).startsWith(`${first}-`);
  return stages.length > 1 && isFromFirst && later.every((stage) => record[stage] === undefined);
}

export async function takeIn(entry: Entry, intake: Intake): Promise<Admitted | Refused> {
  const [stage = STAGES[0]] = intake.stages;
  try {
    if (!entry.value) throw new SealaneError("invalid_input", entry.fault);
    if (!intake.pinner || isHandedOn(entry.value, intake)) return resume(entry.value, intake);
    const job = await intake.pinner.pin(entry.value, entry.line);
    const pinned = { digest: intake.state.objects.putJson(job), job };
    return { id: job.id, chain: { pinned, blocks: {} }, from: stage, carried: { meta: entry.value.meta } };
  } catch (error) {
    return refuse(entry, stage, problemOf(error));
  }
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

function isRefusal(record: Fields): boolean {
  const hasChain = record.pinned !== undefined || STAGES.some((stage) => record[stage] !== undefined);
  return record.ok === false && isCode((record.failure as Fields | null)?.code) && !hasChain;
}
