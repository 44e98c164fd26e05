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
  /** False where stdout takes something else, so that a bad line shows on stderr alone. */
  writesRecords?: boolean;
}

/** Pins every job without starting a chain, for commands that only look. Returns the highest exit code. */
export async function forEachJob(
  args: PinArguments & { file?: string | undefined; "allow-empty"?: boolean | undefined },
  session: Session,
  { store = false, onJob, writesRecords = true }: PlanOptions,
): Promise<number> {
  const input = openInput(args.file, session.signal);
  const pinner = await Pinner.open(args, session, input.path, !store);
  if (store) (await session.state()).create();
  const refuse = async ({ refused }: Refused): Promise<number> => {
    const cause = `${refused.failure?.code}: ${refused.failure?.message}`;
    if (writesRecords) await session.write(refused).then(() => session.note(cause, "red"));
    else session.complain(cause);
    return exitCodeOf(refused);
  };
  let exitCode: number | undefined;
  for await (const entry of readEntries(input.bytes)) {
    exitCode ??= 0;
    if (entry.value && !pinner.takes(entry.value)) continue;
    const taken = await takeOrRefuse(entry, STAGES[0], (value) => pinner.pin(value, entry.line));
    const own = await ("refused" in taken ? refuse(taken) : onJob(taken, entry.value?.meta));
    exitCode = Math.max(exitCode, own);
  }
  await pinner.close();
  if (exitCode === undefined && !args["allow-empty"]) throw emptyInputError();
  return exitCode ?? 0;
}
