import { exitCodeFor, kindOf, STAGES, type StreamRecord } from "@sealane/records";

/** The highest code that any part of the record calls for. */
export function exitCodeOf(record: StreamRecord, exitZero = false): number {
  const codes = [record.failure?.code, ...STAGES.map((stage) => record[stage]?.code)].filter(
    (code) => code !== undefined,
  );
  // --exit-zero leaves a job's outcome to a later step. Bad input and a dead producer are no such outcome.
  const counted = codes.filter((code) => !exitZero || kindOf(code) === "input" || code === "upstream_incomplete");
  return Math.max(0, ...counted.map((code) => exitCodeFor(code)));
}
