import { fstatSync } from "node:fs";
import {
  type Failure,
  formatCount,
  formatDuration,
  JOB_ID_PATTERN,
  type Problem,
  type StageName,
  STAGES,
  type StreamRecord,
} from "@sealane/records";
import type { State } from "@sealane/store";
import type { Session } from "../cli/session.ts";
import { type JobEvent, Journal } from "./journal.ts";
import { PipelineView } from "./pipeline-view.ts";
import { progressLine } from "./progress-line.ts";

const REDRAW_MS = 250;

/** Tells the operator what the loop is doing. Each tool reports its own failures; the last one speaks for the pipeline. */
export class Watcher {
  readonly #session: Session;
  readonly #journal: Journal;
  readonly #view: PipelineView;
  readonly #lastStage: StageName;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #tally = { ok: 0, failed: 0, tokens: undefined as number | undefined };
  // An early stage can finish before the tools after it have started, and would take itself for the last.
  #mayBeLast = !isPipe(process.stdout.fd);

  static async open(session: Session, state: State, lastStage: StageName): Promise<Watcher> {
    return new Watcher(session, await Journal.join(state, lastStage), lastStage);
  }

  private constructor(session: Session, journal: Journal, lastStage: StageName) {
    this.#session = session;
    this.#journal = journal;
    this.#view = new PipelineView(journal.file);
    this.#lastStage = lastStage;
    if (session.stderr.isLive && !session.quiet) this.#timer = setInterval(() => this.#draw(), REDRAW_MS).unref();
  }

  queued(id: string, stage: StageName): void {
    this.#journal.add({ id, stage, step: "queued", at: Date.now() });
  }

  started(id: string, stage: StageName): void {
    this.#journal.add({ id, stage, step: "running", at: Date.now() });
  }

  output(id: string, chunk: Uint8Array): void {
    this.#journal.log(id, chunk);
  }

  failed(id: unknown, failure: Problem & Partial<Failure>): void {
    const { code, message, line } = failure;
    // The record of a refused line may wait behind the agents for hours.
    if (line) this.#noteEnd(id, failure);
    this.#session.note(`${isJobId(id) ? `${id}: ` : ""}${code}: ${message}`, "red");
  }

  finished(record: StreamRecord): void {
    const { id, failure } = record;
    const tokens = tokensSpent(record);
    const block = STAGES.map((stage) => record[stage]?.digest).findLast(Boolean);
    this.#noteEnd(id, failure ?? {}, { tokens, block });
    this.#tally[failure ? "failed" : "ok"] += 1;
    if (tokens !== undefined) this.#tally.tokens = (this.#tally.tokens ?? 0) + tokens;
    this.#mayBeLast ||= record.dispatch !== undefined;

    if (!failure && this.#speaksForPipeline()) this.#session.note(`${id}: ${outcomeOf(record)}`, "green");
  }

  close(): void {
    clearInterval(this.#timer);
    this.#session.stderr.clearStatus();
    const { ok, failed, tokens } = this.#tally;
    if (ok + failed > 0 && this.#speaksForPipeline()) {
      const spent = tokens === undefined ? "" : `, ${formatCount(tokens)} tokens`;
      this.#session.note(`${ok} ok, ${failed} failed${spent}, in ${formatDuration(performance.now())}`, "bold");
    }
    this.#view.close();
    this.#journal.leave();
  }

  #noteEnd(id: unknown, { stage = this.#lastStage, code, line }: Partial<Failure>, more: Partial<JobEvent> = {}): void {
    if (!isJobId(id) && !line) return;
    this.#journal.add({ id: isJobId(id) ? id : null, line, stage, step: "finished", at: Date.now(), code, ...more });
  }

  #speaksForPipeline(): boolean {
    return this.#mayBeLast && !this.#session.quiet && this.#isLast();
  }

  #isLast(): boolean {
    // Once a later tool has joined there is no need to read on.
    const isOutranked = STAGES.indexOf(this.#view.lastStage) > STAGES.indexOf(this.#lastStage);
    return !isOutranked && this.#view.refresh().lastStage === this.#lastStage;
  }

  #draw(): void {
    if (this.#isLast()) this.#session.stderr.showStatus(progressLine(this.#view, performance.now()));
    else this.#session.stderr.clearStatus();
  }
}

function isJobId(id: unknown): id is string {
  return typeof id === "string" && JOB_ID_PATTERN.test(id);
}

function isPipe(fd: number): boolean {
  const stats = fstatSync(fd);
  return stats.isFIFO() || stats.isSocket();
}

/** Undefined where nothing was measured. A reused result spent none this time. */
function tokensSpent({ dispatch }: StreamRecord): number | undefined {
  const counts = [dispatch?.usage?.input_tokens, dispatch?.usage?.output_tokens].filter((n) => typeof n === "number");
  if (counts.length === 0) return undefined;
  return dispatch?.reused ? 0 : counts.reduce((sum, count) => sum + count);
}

function outcomeOf({ receipt, push }: StreamRecord): string {
  if (!receipt?.verified) return "ok";
  return push?.remote ? `verified, ${push.pushed ? "pushed as" : "already on"} ${push.branch}` : "verified";
}
