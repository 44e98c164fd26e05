import { appendFileSync, closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { type Code, type Digest, LIMITS, pathsIn, type StageName } from "@sealane/records";
import { ifUnlocked, type Lock, removeFolder, type State, waitForLock } from "@sealane/store";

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

// Release 0.1.0 kept a journal and its logs in a folder, with the lock beside it.
const IN_FOLDER = "events.ndjson";
const folderOf = (journal: string): string | false => basename(journal) === IN_FOLDER && dirname(journal);
const lockOf = (journal: string): string => (folderOf(journal) ? `${folderOf(journal)}.lock` : journal);
const logsOf = (journal: string): string => (folderOf(journal) ? join(dirname(journal), "logs") : `${journal}.logs`);

export const liveLogFile = (journal: string, id: string): string => join(logsOf(journal), id);

/** The journals of the pipelines that are running, and of the last one that ran. */
export function journalFiles(state: State): string[] {
  return pathsIn(liveFolder(state))
    .map((path) => path.replace(/\.lock$/, `/${IN_FOLDER}`))
    .filter((path) => path.endsWith(".ndjson"));
}

export function isRunning(journal: string): boolean {
  return !ifUnlocked(lockOf(journal), () => undefined);
}

/** What the tools of one pipeline are doing now. They find each other by having one parent, the shell. */
export class Journal {
  /** Each tool holds a shared lock on it. */
  readonly file: string;
  readonly #lock: Lock;
  readonly #events: number;
  readonly #loggedBytes = new Map<string, number>();

  static async join(state: State, lastStage: StageName): Promise<Journal> {
    for (const old of journalFiles(state)) {
      ifUnlocked(lockOf(old), () => [folderOf(old) || logsOf(old), lockOf(old)].forEach(removeFolder));
    }
    mkdirSync(liveFolder(state), { recursive: true });
    const file = join(liveFolder(state), `${hostname()}-${process.ppid}.ndjson`);
    const journal = new Journal(file, await waitForLock(file, { shared: true, timeoutMs: JOIN_WAIT_MS }));
    journal.add({ joined: lastStage });
    return journal;
  }

  private constructor(file: string, lock: Lock) {
    this.file = file;
    this.#lock = lock;
    this.#events = openSync(file, "a", 0o600);
  }

  add(event: JournalEvent): void {
    if ("id" in event && event.id && event.step === "finished") this.#loggedBytes.delete(event.id);
    ifPossible(() => appendFileSync(this.#events, `${JSON.stringify(event)}\n`));
  }

  log(id: string, output: Uint8Array): void {
    const logged = this.#loggedBytes.get(id) ?? 0;
    this.#loggedBytes.set(id, logged + output.length);
    if (logged === 0) ifPossible(() => mkdirSync(logsOf(this.file), { recursive: true }));
    if (logged < LIMITS.logBytes) ifPossible(() => appendFileSync(liveLogFile(this.file, id), output));
  }

  /** The last tool to leave drops the live logs, since the state has them as objects. */
  leave(): void {
    closeSync(this.#events);
    this.#lock.release();
    if (existsSync(logsOf(this.file))) ifUnlocked(this.file, () => removeFolder(logsOf(this.file)));
  }
}

function ifPossible(write: () => unknown): void {
  try {
    write();
  } catch {
    // Progress is not worth failing a job for.
  }
}
