import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Cache } from "./cache.ts";
import { configHome, namedKeyFile, stateHome } from "./homes.ts";
import { Objects } from "./objects.ts";
import { Scratch } from "./scratch.ts";

/** The folder that the tools share. Constructing one writes nothing. */
export class State {
  readonly root: string;
  readonly objects: Objects;
  readonly cache: Cache;
  readonly scratch: Scratch;
  readonly #alsoPrivate: string[];

  constructor(root: string, alsoPrivate: string[] = [], objects?: Objects) {
    this.#alsoPrivate = alsoPrivate;
    this.root = resolve(root);
    this.scratch = new Scratch(join(this.root, "cache", "scratch"));
    this.objects = objects ?? new Objects(join(this.root, "objects"), () => this.scratch.path);
    this.cache = new Cache(join(this.root, "cache", "entries"), this.scratch);
  }

  /** Makes the folder ready for writing. */
  create(): this {
    // The root may be one that the operator made, open to other users.
    for (const folder of [this.objects.folder, join(this.root, "cache")])
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    const ignore = join(this.root, ".gitignore");
    // A crash can leave it empty.
    if (!lstatSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
    return this;
  }

  /** Host paths that no sandbox may see: the state, the signing key and the anchors. */
  get privatePaths(): string[] {
    return [this.root, ...this.#alsoPrivate, configHome(), stateHome(), namedKeyFile()].filter(
      (path) => path !== undefined,
    );
  }

  close(): void {
    this.cache.close();
    this.scratch.close();
  }
}
