import { join } from "node:path";
import { problemOf, recordOf, SealaneError, type StageName, STAGES, type StreamRecord } from "@sealane/records";
import { markFinished, newRun, type State } from "@sealane/store";
import type { ArgumentsOf, OptionTable } from "../cli/command.ts";
import type { Session } from "../cli/session.ts";
import { drain } from "../input/drain.ts";
import { type Entry, readEntries } from "../input/entries.ts";
import { emptyInputError, type Input, openInput } from "../input/open.ts";
import type { PinArguments, Pinner } from "../pin/pinner.ts";
import type { AnyStage, Stage } from "../stage.ts";
import { Watcher } from "../watch/watcher.ts";
import { advance } from "./advance.ts";
import { exitCodeOf } from "./exit-code.ts";
import { type Admitted, type Intake, isHandedOn, takeIn } from "./intake.ts";
import { Upstream } from "./upstream.ts";

const MAX_PARALLEL = 1024;

export const STREAM_OPTIONS = {
  parallel: { type: "number", alias: "j", default: 1, describe: "How many jobs run at once" },
  fresh: { type: "boolean", describe: "Run anew, and reuse no cached result" },
  "exit-zero": { type: "boolean", describe: "Exit 0 despite fail and error records" },
  "allow-empty": { type: "boolean", describe: "Accept an empty input" },
} as const satisfies OptionTable;

export type StreamArguments = ArgumentsOf<typeof STREAM_OPTIONS> & PinArguments & { file?: string | undefined };

/** Takes every record of the input through the stages, and returns the exit code. Only a first tool has a pinner. */
export async function runStages(
  stages: AnyStage[],
  args: StreamArguments,
  session: Session,
  openPinner?: (input: Input) => Promise<Pinner>,
): Promise<number> {
  if (!Number.isInteger(args.parallel) || args.parallel < 1 || args.parallel > MAX_PARALLEL) {
    throw new SealaneError("invalid_usage", `-j takes a whole number from 1 to ${MAX_PARALLEL}.`);
  }
  const input = openInput(args.file, session.signal);
  const pinner = await openPinner?.(input);
  const state = (await session.state()).create();
  const watcher = await Watcher.open(session, state, stages.at(-1)?.name ?? STAGES[0]);
  try {
    return await new Loop({ stages: stages as Stage<StageName>[], args, session, state, pinner, watcher }).run(input);
  } finally {
    await pinner?.close();
    watcher.close();
  }
}

interface Parts {
  stages: Stage<StageName>[];
  args: StreamArguments;
  session: Session;
  state: State;
  pinner: Pinner | undefined;
  watcher: Watcher;
}

/** A job on its way, or a record that has nothing left but to be written. */
type Turn = Admitted | { record: StreamRecord };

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
    const turns = this.#turnsOf(readEntries(bytes));
    const workers = await Promise.allSettled(Array.from({ length: args.parallel }, () => this.#work(turns)));
    await turns.return(undefined);
    session.signal.throwIfAborted();
    for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
    if (this.#entries === 0 && !args["allow-empty"]) throw emptyInputError();

    const problem = this.#upstream.problem(state);
    if (!problem) markFinished(state, this.#run);
    else if (!this.#hasRelayedIncomplete) {
      await this.#write(this.#announce({ ok: false, failure: { stage: this.#lastStage, ...problem } }));
    }
    return this.#exitCode;
  }

  /** The stages before one that drains run ahead for every job, as their tools would in a pipeline. */
  #turnsOf(entries: AsyncGenerator<Entry>): AsyncGenerator<Turn> {
    const { stages, state, watcher } = this.#parts;
    const draining = stages.find((stage) => stage.drainsInput);
    if (!draining) return this.#admit(entries);
    return drain(this.#admit(entries, draining.name), join(state.scratch.path, `${this.#run}.queue`), (turn) => {
      if ("chain" in turn) watcher.queued(turn.id, draining.name);
    });
  }

  async *#admit(entries: AsyncGenerator<Entry>, until?: StageName): AsyncGenerator<Turn> {
    const { session, pinner } = this.#parts;
    for await (const entry of entries) {
      if (session.signal.aborted) return;
      this.#entries += 1;
      if (entry.value && isHandedOn(entry.value, this.#intake)) this.#upstream.saw(entry.value);
      if (entry.value && pinner && !pinner.takes(entry.value)) continue;

      const taken = await takeIn(entry, this.#intake);
      if ("chain" in taken) {
        yield await this.#takeThroughStages(taken, until ?? taken.from);
      } else {
        this.#hasRelayedIncomplete ||= taken.refused.failure?.code === "upstream_incomplete";
        yield { record: taken.isRelayed ? taken.refused : this.#announce(taken.refused) };
      }
    }
  }

  async #work(turns: AsyncGenerator<Turn>): Promise<void> {
    const { signal } = this.#parts.session;
    // Not `for await`: one worker's end would close the input for the others.
    for (let next = await turns.next(); !next.done && !signal.aborted; next = await turns.next()) {
      const turn = "chain" in next.value ? await this.#takeThroughStages(next.value) : next.value;
      await this.#write("chain" in turn ? { ...recordOf(turn.chain), ...turn.carried } : turn.record);
    }
  }

  async #takeThroughStages(job: Admitted, until?: StageName): Promise<Turn> {
    const { stages, args, session, state, watcher } = this.#parts;
    const { id, carried } = job;
    const context = {
      id,
      state,
      fresh: args.fresh ?? false,
      signal: session.signal,
      note: (message: string) => session.note(`${id}: ${message}`),
      live: (chunk: Uint8Array) => watcher.output(id, chunk),
    };
    let { chain, problem } = job;
    for (const stage of stages.slice(this.#intake.stages.indexOf(job.from))) {
      if (stage.name === until) return { id, chain, problem, carried, from: until };
      watcher.started(id, stage.name);
      try {
        chain = await advance(stage, { ...context, chain, problem });
      } catch (error) {
        // The block could not be stored, so the failure travels without one.
        const failure = { stage: stage.name, ...problemOf(error) };
        return { record: this.#announce({ ...recordOf(chain), ...carried, ok: false, failure }) };
      }
      problem = undefined;
      const { code, message = "" } = chain.blocks[stage.name] ?? {};
      if (code) watcher.failed(id, { code, message });
    }
    return { ...job, chain };
  }

  #announce(record: StreamRecord): StreamRecord {
    if (record.failure) this.#parts.watcher.failed(record.id, record.failure);
    return record;
  }

  async #write(record: StreamRecord): Promise<void> {
    const { args, session, watcher } = this.#parts;
    this.#exitCode = Math.max(this.#exitCode, exitCodeOf(record, args["exit-zero"]));
    watcher.finished(record);
    await session.write({ ...record, run: this.#run });
  }
}
