import {
  type Failure,
  isCode,
  jobFieldsOf,
  problemOf,
  type StageName,
  STAGES,
  type StreamRecord,
} from "@sealane/records";
import { type Entry, valueOf } from "./entries.ts";

type Fields = Record<string, unknown>;

/** A line that is no job. It travels to the end of the pipeline as it is. */
export interface Refused {
  refused: StreamRecord;
  /** An earlier tool refused it, and has said so already. */
  isRelayed?: boolean;
}

/** What `take` makes of a line, or else the record that says why the line is of no use. */
export async function takeOrRefuse<Taken>(
  entry: Entry,
  stage: StageName,
  take: (value: Fields) => Promise<Taken>,
): Promise<Taken | Refused> {
  try {
    return await take(valueOf(entry));
  } catch (error) {
    const { line, value } = entry;
    const { code, message } = problemOf(error);
    const failure: Failure = { stage, code, line, message: `line ${line}: ${message}` };
    return { refused: { ...(value && jobFieldsOf(value)), ok: false, failure } };
  }
}

export function isRefusal(record: Fields): boolean {
  const hasChain = record.pinned !== undefined || STAGES.some((stage) => record[stage] !== undefined);
  return record.ok === false && isCode((record.failure as Fields | null)?.code) && !hasChain;
}
