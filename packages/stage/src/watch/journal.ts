import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { type Code, type Digest, LIMITS, type StageName } from "@sealane/records";
import { type Lock, lockNow, type State, waitForLock } from "@sealane/store";

/** A tool says which stage is its last when it starts, and then where each job is. */
export type JournalEvent = { joined: StageName } | JobEvent;

export interface JobEvent {
  /** Null if a refused line has no valid id. */
  id: string | null;
  /** Set for a refused line, which may bear the id of a job that is running. */
  line?: number | undefined;
  stage: StageName;
  step: "queued" | "running" | "finished";
  at: number;
  code?: Code | undefined;
  tokens?: number | undefined;
  block?: Digest | undefined;
}

const JOIN_WAIT_MS = 5000;

const liveFolder = (state: State): string => join(state.root, "cache", "live");
export const eventsFile = (folder: string): string => join(folder, "events.ndjson");
export const liveLogFile = (folder: string, id: string): string => join(folder, "logs", id);

/** The journals of the pipelines that are running, and of the last one that ran. */
export function journalFolders(state: State): string[] {
  const parent = liveFolder(state);
  try {
    return readdirSync(parent)
      .filter((name) => name.endsWith(".lock"))
      .map((name) => join(parent, name.slice(0, -".lock".length)));
  } catch {
    return [];
  }
}

export function isRunning(folder: string): boolean {
  return !ifIdle(folder, () => undefined);
}

/** Whether no tool held the journal, so that `clear` ran. */
function ifIdle(folder: string, clear: () => void): boolean {
  const lock = lockNow(`${folder}.lock`);
  if (!lock) return false;
  try {
    clear();
    return true;
  } finally {
    lock.release();
  }
}

/** What the tools of one pipeline are doing now. They find each other by having one parent, the shell. */
export class Journal {
  readonly folder: string;
  readonly #lock: Lock;
  readonly #events: number;
  readonly #loggedBytes = new Map<string, number>();

  static async join(state: State, lastStage: StageName): Promise<Journal> {
    for (const old of journalFolders(state)) {
      ifIdle(old, () => [old, `${old}.lock`].forEach((path) => rmSync(path, { recursive: true, force: true })));
    }
    mkdirSync(liveFolder(state), { recursive: true });
    const folder = join(liveFolder(state), `${hostname()}-${process.ppid}`);
    const journal = new Journal(folder, await waitForLock(`${folder}.lock`, { shared: true, timeoutMs: JOIN_WAIT_MS }));
    journal.add({ joined: lastStage });
    return journal;
  }

  private constructor(folder: string, lock: Lock) {
    mkdirSync(join(folder, "logs"), { recursive: true });
    this.folder = folder;
    this.#lock = lock;
    this.#events = openSync(eventsFile(folder), "a", 0o600);
  }

  add(event: JournalEvent): void {
    if ("id" in event && event.id && event.step === "finished") this.#loggedBytes.delete(event.id);
    appendIfPossible(this.#events, `${JSON.stringify(event)}\n`);
  }

  log(id: string, output: Uint8Array): void {
    const logged = this.#loggedBytes.get(id) ?? 0;
    this.#loggedBytes.set(id, logged + output.length);
    if (logged < LIMITS.logBytes) appendIfPossible(liveLogFile(this.folder, id), output);
  }

  /** The last tool to leave drops the live logs, since the state has them as objects. */
  leave(): void {
    closeSync(this.#events);
    this.#lock.release();
    if (existsSync(this.folder)) {
      ifIdle(this.folder, () => rmSync(join(this.folder, "logs"), { recursive: true, force: true }));
    }
  }
}

function appendIfPossible(file: string | number, content: string | Uint8Array): void {
  try {
    appendFileSync(file, content);
  } catch {
    // Progress is not worth failing a job for.
  }
}
