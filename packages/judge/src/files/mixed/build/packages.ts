import { posix } from "node:path";
import type { Patch } from "./sources.ts";

/** The Python packages and modules that a patch adds and deletes, by the dotted names that a setup.py gives them. */
export class Packages {
  readonly #folder: string;
  readonly #patch: Patch;
  readonly #judgeFiles: string[];

  /** `judgeFiles` are all the Python files before the patch. */
  constructor(setupFile: string, patch: Patch, judgeFiles: string[]) {
    this.#folder = posix.dirname(setupFile);
    this.#patch = patch;
    this.#judgeFiles = judgeFiles;
  }

  /** A package may hold tests, so it leaves a list only with its files. */
  mayGo(name: string): boolean {
    const place = `/${name.replaceAll(".", "/")}`;
    const files = this.#judgeFiles.filter(
      (path) => `/${path}`.includes(`${place}/`) || `/${path}`.endsWith(`${place}.py`),
    );
    return files.length > 0 && files.every((path) => this.#patch.deleted.has(path));
  }

  addedUnder(root: string): string[] {
    const start = posix.join("/", this.#folder, root, "/").slice(1);
    return [...this.#patch.added]
      .filter((path) => path.startsWith(start) && /^(\w+\/)+__init__\.py$/.test(path.slice(start.length)))
      .map((path) => posix.dirname(path.slice(start.length)).replaceAll("/", "."));
  }
}
