import { Blanker } from "@sealane/proxy";
import { LIMITS, SealaneError, spellingsOf } from "@sealane/records";
import { type Finished, openSandbox, type Run } from "@sealane/sandbox";
import type { JobContext } from "@sealane/store";
import type { Task } from "../interface.ts";
import { sandboxSpec } from "../spec.ts";
import { CappedLog } from "./capped-log.ts";

const SIGNING_KEY = "SEALANE_SIGNING_KEY";

export type Launch = Omit<Task, "tree" | "setupFor"> & Pick<Run, "layers" | "prepared" | "scratch" | "unchecked">;

/** Runs one command in a fresh sandbox of the job's specification. Every sandbox starts here. */
export async function launch(
  context: JobContext,
  { env, programs, secrets = [], onStdout, ...run }: Launch,
): Promise<{ finished: Finished; log: Buffer }> {
  if (env && SIGNING_KEY in env) {
    throw new SealaneError("invalid_input", `No sandbox may hold ${SIGNING_KEY}. Take it out of the job's env lists.`);
  }
  const log = new CappedLog(LIMITS.logBytes);
  const forms = secrets.flatMap(spellingsOf);
  // One for each stream, so that the other's output cannot split a secret.
  const blankers = { stdout: new Blanker(forms), stderr: new Blanker(forms) };
  const keep = (chunk: Buffer, stream: keyof typeof blankers): void => {
    if (chunk.length === 0) return;
    log.add(chunk);
    context.live(chunk);
    if (stream === "stdout") onStdout?.(chunk);
  };

  const sandbox = await openSandbox(sandboxSpec(context, { env, programs }));
  const finished = await sandbox.run({
    ...run,
    signal: context.signal,
    onOutput: (chunk, stream) => keep(blankers[stream].push(chunk), stream),
  });
  if (!run.stop) context.signal.throwIfAborted();
  keep(blankers.stdout.end(), "stdout");
  keep(blankers.stderr.end(), "stderr");
  return { finished, log: log.content };
}
