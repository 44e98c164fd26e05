import { EXIT_CODES, kindOf, type PinnedJob, problemOf, SealaneError, STAGES } from "@sealane/records";
import type { Session } from "../cli/session.ts";
import { readEntries } from "../input/entries.ts";
import { openInput } from "../input/open.ts";
import { type Refused, refuse } from "../stream/intake.ts";
import { emptyInputError } from "../stream/loop.ts";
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
    let job: PinnedJob;
    try {
      if (!entry.value) throw new SealaneError("invalid_input", entry.fault);
      job = await pinner.pin(entry.value, entry.line);
    } catch (error) {
      const problem = problemOf(error);
      await onRefused(refuse(entry, STAGES[0], problem).refused);
      exitCode = Math.max(exitCode, EXIT_CODES[kindOf(problem.code)]);
      continue;
    }
    exitCode = Math.max(exitCode, await onJob(job, entry.value.meta));
  }
  await pinner.close();
  if (exitCode === undefined && !args["allow-empty"]) throw emptyInputError();
  return exitCode ?? 0;
}
