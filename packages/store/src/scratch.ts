import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { removeFolder } from "./files.ts";
import { type Lock, lockNow } from "./lock.ts";

/** This process's temporary files. A lock beside the folder tells a running job from an abandoned one. */
export class Scratch {
  readonly parent: string;
  #own: { path: string; lock: Lock } | undefined;
  #made = 0;
  readonly #removals = new Set<Promise<unknown>>();

  constructor(parent: string) {
    this.parent = parent;
  }

  get path(): string {
    while (!this.#own) {
      const path = join(this.parent, randomUUID());
      mkdirSync(this.parent, { recursive: true });
      const lock = lockNow(`${path}.lock`);
      if (!lock) continue;
      mkdirSync(path, 0o700);
      this.#own = { path, lock };
    }
    return this.#own.path;
  }

  /** A new empty folder that lasts until the process closes the state. */
  make(): string {
    const folder = join(this.path, String(this.#made++));
    mkdirSync(folder);
    return folder;
  }

  /** Lends a new empty folder, and removes it afterwards. */
  async use<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = this.make();
    try {
      return await work(folder);
    } finally {
      removeFolder(folder);
    }
  }

  /** Removes a folder while other work goes on. `close` removes whatever is left, and reports a failure. */
  discard(folder: string): void {
    const removal = rm(folder, { recursive: true, force: true })
      .catch(() => removeFolder(folder))
      .catch(() => undefined)
      .finally(() => this.#removals.delete(removal));
    this.#removals.add(removal);
  }

  /** Worth awaiting before `close`, which removes one file at a time: some disks take a millisecond for each. */
  async discarded(): Promise<void> {
    await Promise.all(this.#removals);
  }

  close(): void {
    if (!this.#own) return;
    removeFolder(this.#own.path);
    rmSync(`${this.#own.path}.lock`, { force: true });
    this.#own.lock.release();
    this.#own = undefined;
  }
}
