import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { errnoOf, MIB, SealaneError } from "@sealane/records";
import { hashObject, headerOf } from "./format.ts";
import { alternatesOf } from "./git-folder.ts";
import { PackReader } from "./pack.ts";

export interface StoreFolders {
  /** An empty repository, whose config is ours. */
  gitDir: string;
  /** Other repositories' object folders, which are only read. */
  borrowed: string[];
  scratch: string;
}

const MOST_HELD_BYTES = 16 * MIB;

const looseIn = (folder: string, oid: string): string => `${folder}/${oid.slice(0, 2)}/${oid.slice(2)}`;

/** Borrowed git objects, and loose ones of its own. Reading and writing start no process. */
export class ObjectStore {
  /** Any id from this repository. */
  readonly sample: string;
  readonly #own: string;
  readonly #gitDir: string;
  /** New objects stay here until git needs them, which for most patches it never does. */
  readonly #held = new Map<string, { header: Uint8Array; content: Buffer }>();
  #heldBytes = 0;
  readonly #borrowed: string[];
  readonly #packReader = new PackReader();
  #packs: string[] = [];

  constructor(sample: string, { gitDir, borrowed, scratch }: StoreFolders) {
    this.sample = sample;
    this.#own = join(scratch, `objects-${randomUUID()}`);
    this.#gitDir = gitDir;
    this.#borrowed = borrowed;
  }

  /** A store that reads all that this one has or gains on disk, and keeps what it writes to itself. */
  layer(scratch: string): ObjectStore {
    this.#writeHeld();
    return new ObjectStore(this.sample, { gitDir: this.#gitDir, borrowed: [this.#own, ...this.#borrowed], scratch });
  }

  /** Makes git see the objects written so far, the borrowed ones, and no others. */
  get env(): Record<string, string> {
    this.#writeHeld();
    return { GIT_DIR: this.#gitDir, GIT_OBJECT_DIRECTORY: this.#own, ...alternatesOf(this.#borrowed) };
  }

  /** A new empty folder that goes with the scratch folder. */
  makeFolder(): string {
    return mkdtempSync(`${this.#own}-work-`);
  }

  read(oid: string): Buffer {
    // Listing the packs after a miss also finds what a `git gc` in the source has just moved.
    const content = this.#held.get(oid)?.content ?? this.#find(oid) ?? (this.#listPacks(), this.#find(oid));
    if (content) return content;
    throw new SealaneError("git_failed", `The repository lacks the object ${oid}. Fetch the job's base into it again.`);
  }

  write(type: "blob" | "tree" | "commit", content: Uint8Array): string {
    const oid = hashObject(this.sample, type, content);
    this.#held.set(oid, { header: headerOf(type, content), content: Buffer.from(content) });
    if ((this.#heldBytes += content.length) > MOST_HELD_BYTES) this.#writeHeld();
    return oid;
  }

  #writeHeld(): void {
    mkdirSync(this.#own, { recursive: true });
    for (const [oid, { header, content }] of this.#held) {
      const path = looseIn(this.#own, oid);
      if (existsSync(path)) continue;
      mkdirSync(dirname(path), { recursive: true });
      // These last as long as one job, so compressing them would only cost time.
      writeFileSync(path, deflateSync(Buffer.concat([header, content]), { level: 0 }));
    }
    this.#held.clear();
    this.#heldBytes = 0;
  }

  #find(oid: string): Buffer | undefined {
    try {
      for (const pack of this.#packs) {
        const content = this.#packReader.read(pack, oid);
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
