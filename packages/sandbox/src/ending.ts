import type { Finished, Limit, Run } from "./interface.ts";

export type Outcome = Pick<Finished, "exitCode" | "timedOut" | "limit">;

/** Waits for a command's exit code. The deadline and both signals call `kill`, which must make `exited` settle. */
export async function awaitEnd(run: Run, exited: Promise<number | null>, kill: () => void): Promise<Outcome> {
  let cause: "deadline" | "signal" | undefined;
  const end = (reason: typeof cause): void => {
    cause ??= reason;
    kill();
  };
  const onAbort = (): void => end("signal");
  const signals = [run.signal, run.stop].filter((signal) => signal !== undefined);
  const deadline = setTimeout(end, run.timeoutMs, "deadline");
  for (const signal of signals) signal.addEventListener("abort", onAbort);
  if (signals.some((signal) => signal.aborted)) onAbort();
  try {
    const exitCode = await exited;
    if (!run.stop) run.signal.throwIfAborted();
    return { exitCode: cause ? null : exitCode, timedOut: cause === "deadline" };
  } finally {
    clearTimeout(deadline);
    for (const signal of signals) signal.removeEventListener("abort", onAbort);
  }
}

/** A run that hit a limit has no exit code, so that nothing can take it for a pass. */
export function withLimit(outcome: Outcome, limit: Limit | undefined): Outcome {
  return limit ? { exitCode: null, timedOut: false, limit } : outcome;
}
