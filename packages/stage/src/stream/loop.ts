import { join } from "node:path";
import { problemOf, recordOf, SealaneError, type StageName, STAGES, type StreamRecord } from "@sealane/records";
import { markFinished, newRun, type State } from "@sealane/store";
import type { ArgumentsOf, OptionTable } from "../cli/command.ts";
import type { Session } from "../cli/session.ts";
import { drain } from "../input/drain.ts";
import { type Entry, readEntries } from "../input/entries.ts";
import { type Input, openInput } from "../input/open.ts";
import { type PinArguments, Pinner } from "../pin/pinner.ts";
import type { AnyStage, Stage } from "../stage.ts";
import { Watcher } from "../watch/watcher.ts";
import { advance } from "./advance.ts";
import { exitCodeOf } from "./exit-code.ts";
import { type Admitted, type Intake, isHandedOn, takeIn } from "./intake.ts";
import { Upstream } from "./upstream.ts";

const MAX_PARALLEL = 1024;

export const STREAM_OPTIONS = {
  parallel: { type: "number", alias: "j", default: 1, requiresArg: true, describe: "How many jobs run at once" },
  fresh: { type: "boolean", describe: "Run anew, and reuse no cached result" },
  "exit-zero": { type: "boolean", describe: "Exit 0 despite fail and error records" },
  "allow-empty": { type: "boolean", describe: "Accept an empty input" },
} as const satisfies OptionTable;

export type StreamArguments = ArgumentsOf<typeof STREAM_OPTIONS> & PinArguments & { file?: string | undefined };

/** Takes every record of the input through the stages, and returns the exit code. A list that starts at the first stage pins. */
export async function runStages(stages: AnyStage[], args: StreamArguments, session: Session): Promise<number> {
  if (!Number.isInteger(args.parallel) || args.parallel < 1 || args.parallel > MAX_PARALLEL) {
    throw new SealaneError("invalid_usage", `-j takes a whole number from 1 to ${MAX_PARALLEL}.`);
  }
  const input = openInput(args.file, session.signal);
  const pinner = stages[0]?.name === STAGES[0] ? await Pinner.open(args, session, input.path) : undefined;
  const state = (await session.state()).create();
  const watcher = await Watcher.open(session, state, stages.at(-1)?.name ?? STAGES[0]);
  try {
    return await new Loop({ stages: stages as Stage<StageName>[], args, session, state, pinner, watcher }).run(input);
  } finally {
    await pinner?.close();
    watcher.close();
  }
}

export function emptyInputError(): SealaneError {
  return new SealaneError(
    "invalid_usage",
    "The input is empty. Did the tool before this one fail? If no jobs are expected, pass --allow-empty.",
  );
}

interface Parts {
  stages: Stage<StageName>[];
  args: StreamArguments;
  session: Session;
  state: State;
  pinner: Pinner | undefined;
  watcher: Watcher;
}

class Loop {
  readonly #parts: Parts;
  readonly #intake: Intake;
  readonly #lastStage: StageName;
  readonly #run: string;
  readonly #upstream = new Upstream();
  #entries = 0;
  #exitCode = 0;
  #hasRelayedIncomplete = false;

  constructor(parts: Parts) {
    const names = parts.stages.map(({ name }) => name);
    this.#parts = parts;
    this.#intake = { state: parts.state, pinner: parts.pinner, stages: names };
    this.#lastStage = names.at(-1) ?? STAGES[0];
    this.#run = newRun(this.#lastStage);
  }

  async run({ bytes }: Input): Promise<number> {
    const { args, session, state } = this.#parts;
    const entries = this.#queue(readEntries(bytes));
    const workers = await Promise.allSettled(Array.from({ length: args.parallel }, () => this.#work(entries)));
    session.signal.throwIfAborted();
    for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
    if (this.#entries === 0 && !args["allow-empty"]) throw emptyInputError();

    const problem = this.#upstream.problem(state);
    if (!problem) markFinished(state, this.#run);
    else if (!this.#hasRelayedIncomplete)
      await this.#write({ ok: false, failure: { stage: this.#lastStage, ...problem } }, true);
    return this.#exitCode;
  }

  #queue(entries: AsyncGenerator<Entry>): AsyncGenerator<Entry> {
    const { stages, state, pinner, watcher } = this.#parts;
    const draining = stages.find((stage) => stage.drainsInput);
    if (!draining) return entries;
    return drain(entries, join(state.scratch.make(), "queue"), ({ value }) => {
      if (value && (pinner?.takes(value) ?? true)) watcher.queued(value.id, draining.name);
    });
  }

  async #work(entries: AsyncGenerator<Entry>): Promise<void> {
    const { session, pinner } = this.#parts;
    // Not `for await`: one worker's end would close the input for the others.
    for (let next = await entries.next(); !next.done && !session.signal.aborted; next = await entries.next()) {
      const entry = next.value;
      this.#entries += 1;
      if (entry.value && isHandedOn(entry.value, this.#intake)) this.#upstream.saw(entry.value);
      if (entry.value && pinner && !pinner.takes(entry.value)) continue;

      const taken = await takeIn(entry, this.#intake);
      if ("refused" in taken) {
        this.#hasRelayedIncomplete ||= taken.refused.failure?.code === "upstream_incomplete";
        await this.#write(taken.refused, !taken.isRelayed);
      } else {
        const record = await this.#takeThroughStages(taken);
        await this.#write(record, record.failure !== undefined && this.#intake.stages.includes(record.failure.stage));
      }
    }
  }

  async #takeThroughStages({ id, chain, from, problem, carried }: Admitted): Promise<StreamRecord> {
    const { stages, args, session, state, watcher } = this.#parts;
    const context = {
      id,
      state,
      fresh: args.fresh ?? false,
      signal: session.signal,
      note: (message: string) => session.note(`${id}: ${message}`),
      live: (chunk: Uint8Array) => watcher.output(id, chunk),
    };
    for (const stage of stages.slice(this.#intake.stages.indexOf(from))) {
      watcher.started(id, stage.name);
      try {
        chain = await advance(stage, { ...context, chain, problem: stage.name === from ? problem : undefined });
      } catch (error) {
        // The block could not be stored, so the failure travels without one.
        return { ...recordOf(chain), ...carried, ok: false, failure: { stage: stage.name, ...problemOf(error) } };
      }
    }
    return { ...recordOf(chain), ...carried };
  }

  async #write(record: StreamRecord, isNews: boolean): Promise<void> {
    const { args, session, watcher } = this.#parts;
    this.#exitCode = Math.max(this.#exitCode, exitCodeOf(record, args["exit-zero"]));
    watcher.finished(record, isNews);
    await session.write({ ...record, run: this.#run });
  }
}
