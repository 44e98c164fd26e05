import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { errnoOf, SealaneError } from "@sealane/records";
import { hashObject, headerOf } from "./format.ts";
import { alternatesOf } from "./git-folder.ts";
import { readFromPack } from "./pack.ts";

export interface StoreFolders {
  /** An empty repository, whose config is ours. */
  gitDir: string;
  /** Other repositories' object folders, which are only read. */
  borrowed: string[];
  scratch: string;
}

const looseIn = (folder: string, oid: string): string => `${folder}/${oid.slice(0, 2)}/${oid.slice(2)}`;

/** Borrowed git objects, and loose ones of its own. Reading and writing start no process. */
export class ObjectStore {
  /** Makes git see these objects and no others. */
  readonly env: Record<string, string>;
  /** Any id from this repository. */
  readonly sample: string;
  readonly #own: string;
  readonly #borrowed: string[];
  #packs: string[] = [];

  constructor(sample: string, { gitDir, borrowed, scratch }: StoreFolders) {
    this.sample = sample;
    this.#own = mkdtempSync(join(scratch, "objects-"));
    this.#borrowed = borrowed;
    this.env = { GIT_DIR: gitDir, GIT_OBJECT_DIRECTORY: this.#own, ...alternatesOf(borrowed) };
  }

  /** A new empty folder that goes with the scratch folder. */
  makeFolder(): string {
    return mkdtempSync(`${this.#own}-work-`);
  }

  read(oid: string): Buffer {
    // Listing the packs after a miss also finds what a `git gc` in the source has just moved.
    const content = this.#find(oid) ?? (this.#listPacks(), this.#find(oid));
    if (content) return content;
    throw new SealaneError("git_failed", `The repository lacks the object ${oid}. Fetch the job's base into it again.`);
  }

  write(type: "blob" | "tree", content: Uint8Array): string {
    const oid = hashObject(this.sample, type, content);
    const path = looseIn(this.#own, oid);
    if (existsSync(path)) return oid;
    mkdirSync(dirname(path), { recursive: true });
    // These last as long as one job, so compressing them would only cost time.
    writeFileSync(path, deflateSync(Buffer.concat([headerOf(type, content), content]), { level: 0 }));
    return oid;
  }

  #find(oid: string): Buffer | undefined {
    try {
      for (const pack of this.#packs) {
        const content = readFromPack(pack, oid);
        if (content) return content;
      }
      const loose = [this.#own, ...this.#borrowed].map((folder) => looseIn(folder, oid)).find(existsSync);
      const object = loose ? inflateSync(readFileSync(loose)) : undefined;
      return object?.subarray(object.indexOf(0) + 1);
    } catch (error) {
      if (errnoOf(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  #listPacks(): void {
    const folders = [this.#own, ...this.#borrowed].map((folder) => join(folder, "pack")).filter(existsSync);
    this.#packs = folders.flatMap((folder) => {
      const names = new Set(readdirSync(folder));
      const stems = [...names].filter((name) => name.endsWith(".pack")).map((name) => name.slice(0, -".pack".length));
      return stems.filter((stem) => names.has(`${stem}.idx`)).map((stem) => join(folder, stem));
    });
  }
}
