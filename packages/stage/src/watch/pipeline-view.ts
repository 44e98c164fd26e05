import { jsonOrNothing, type StageName, STAGES } from "@sealane/records";
import type { JobEvent, JournalEvent } from "./journal.ts";
import { Tail } from "./tail.ts";

export type JobStatus = "waiting" | "running" | "done" | "failed";

export function nameOfJob({ id, line }: Pick<JobEvent, "id" | "line">): string {
  return [id, line && `(line ${line})`].filter(Boolean).join(" ");
}

/** Where each job of one pipeline is, read from its journal. */
export class PipelineView {
  /** Each job's latest event, with what earlier ones said of it. A refused line is kept apart from its namesake. */
  readonly jobs = new Map<string, JobEvent>();
  lastStage: StageName = STAGES[0];
  readonly #tail: Tail;
  #unfinishedLine = "";

  constructor(journal: string) {
    this.#tail = new Tail(journal);
  }

  refresh(): this {
    const lines = (this.#unfinishedLine + this.#tail.read().toString()).split("\n");
    this.#unfinishedLine = lines.pop() ?? "";
    // A full disk may have torn a line.
    for (const event of lines.map(jsonOrNothing)) if (event instanceof Object) this.#take(event as JournalEvent);
    return this;
  }

  statusOf({ code, step, stage }: JobEvent): JobStatus {
    if (code) return "failed";
    if (step === "running") return "running";
    return step === "finished" && stage === this.lastStage ? "done" : "waiting";
  }

  close(): void {
    this.#tail.close();
  }

  #take(event: JournalEvent): void {
    if ("joined" in event) {
      if (STAGES.indexOf(event.joined) > STAGES.indexOf(this.lastStage)) this.lastStage = event.joined;
      return;
    }
    const name = nameOfJob(event);
    // One pipe may take a job from the start again, as a repair round does.
    const startsOver = event.step === "running" && event.stage === STAGES[0];
    this.jobs.set(name, { ...(!startsOver && this.jobs.get(name)), ...event });
  }
}
