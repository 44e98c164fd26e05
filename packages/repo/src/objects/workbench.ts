import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { GitOptions } from "../git.ts";
import type { Entry } from "./forest.ts";
import { readIndex, writeIndex } from "./index-file.ts";
import type { ObjectStore } from "./store.ts";

/** A work tree and an index that hold only what one git command needs. */
export class Workbench {
  readonly folder: string;
  readonly options: GitOptions;
  readonly #index: string;
  readonly #sample: string;

  constructor(objects: ObjectStore, entries: readonly Entry[], folder?: string) {
    const own = objects.makeFolder();
    this.folder = folder ?? join(own, "files");
    this.#index = join(own, "index");
    this.#sample = objects.sample;
    this.options = { cwd: this.folder, env: { ...objects.env, GIT_WORK_TREE: ".", GIT_INDEX_FILE: this.#index } };
    mkdirSync(this.folder, { recursive: true });
    writeIndex(this.#index, this.#sample, entries);
  }

  /** What the index holds now. */
  entries(): Entry[] {
    return readIndex(this.#index, this.#sample).entries;
  }
}
