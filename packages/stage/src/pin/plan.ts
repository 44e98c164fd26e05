import { type PinnedJob, STAGES } from "@sealane/records";
import type { Session } from "../cli/session.ts";
import { readEntries } from "../input/entries.ts";
import { emptyInputError, openInput } from "../input/open.ts";
import { type Refused, takeOrRefuse } from "../input/refusal.ts";
import { exitCodeOf } from "../stream/exit-code.ts";
import { type PinArguments, Pinner } from "./pinner.ts";

export interface PlanOptions {
  /** Store the jobs' files, for a command that goes on to use them. */
  store?: boolean;
  /** Takes each pinned job, and returns its exit code. */
  onJob(job: PinnedJob, meta: unknown): Promise<number>;
  /** Takes each bad line. Default: write its record. */
  onRefused?(record: Refused["refused"]): Promise<void>;
}

/** Pins every job without starting a chain, for commands that only look. Returns the highest exit code. */
export async function forEachJob(
  args: PinArguments & { file?: string | undefined; "allow-empty"?: boolean | undefined },
  session: Session,
  { store = false, onJob, onRefused = (record) => session.write(record) }: PlanOptions,
): Promise<number> {
  const input = openInput(args.file, session.signal);
  const pinner = await Pinner.open(args, session, input.path, !store);
  if (store) (await session.state()).create();
  let exitCode: number | undefined;
  for await (const entry of readEntries(input.bytes)) {
    exitCode ??= 0;
    if (entry.value && !pinner.takes(entry.value)) continue;
    const taken = await takeOrRefuse(entry, STAGES[0], (value) => pinner.pin(value, entry.line));
    if ("refused" in taken) await onRefused(taken.refused);
    const own = "refused" in taken ? exitCodeOf(taken.refused) : await onJob(taken, entry.value?.meta);
    exitCode = Math.max(exitCode, own);
  }
  await pinner.close();
  if (exitCode === undefined && !args["allow-empty"]) throw emptyInputError();
  return exitCode ?? 0;
}
