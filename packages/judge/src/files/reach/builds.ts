import { posix } from "node:path";
import { parentsOf } from "@sealane/records";
import { type Call, recipesOf, valuesOf } from "@sealane/repo";
import { enter, resolve } from "./steps.ts";

const PATTERN_RULE = /^([^\s:%]*%[^\s:]*) *: *([^\s%]*)%/gm;

/** The files that a packaging tool runs without being given their names. */
export function buildScriptsRunBy({ name, args }: Call): string[] {
  if (/^(autoreconf|autoconf|automake)$/.test(name)) return ["configure.ac", "configure.in", "acinclude.m4"];
  if (/^(pyproject-build|tox)$/.test(name) || (name.startsWith("python") && valuesOf(args, /^-m$/)[0] === "build"))
    return ["setup.py"];
  if (!/^pip[\d.]*$/.test(name)) return [];
  // As in `pip install -e .[test]`.
  const folders = args.filter((word) => /^\.|^[^-].*\//.test(word)).map((word) => word.replace(/\[.*/s, ""));
  return folders.map((folder) => `${folder}/setup.py`);
}

/** What the builds that a command runs would make, by path from the root. */
export class Builds {
  /** A makefile finds a source by its name alone, in the first folder that has one. */
  searchesSources = false;
  readonly #folders = new Set<string>();
  // One makefile may have the rule, and another say that it is phony.
  readonly #targets = new Set<string>();
  readonly #phony = new Set<string>();
  readonly #needs = new Set<string>();

  makes(path: string, isFolder: boolean): boolean {
    // A built-in rule links a program from a source of its name. A package is often named like an unrelated target.
    const hasRule = this.#targets.has(path)
      ? !isFolder || this.needs(path)
      : this.needs(path) && posix.extname(path) === "";
    return this.#folders.has(path) || (hasRule && !this.#phony.has(path));
  }

  needs(path: string): boolean {
    return this.#needs.has(path);
  }

  noteCall({ name, args }: Call, folder: string): void {
    if (name !== "cmake" && name !== "ctest") return;
    const words = args.flatMap((word) => /^(-B)([^=].*)/s.exec(word)?.slice(1) ?? word);
    const [built = "."] = valuesOf(words, /^(-B|--build|--test-dir)$/);
    // A link in the place of an outer folder would bring the inner one too.
    for (const path of parentsOf(`${enter(folder, built)}/`)) this.#folders.add(path);
  }

  noteMakefile(text: string, asked: readonly string[], folder: string): void {
    const { targets, heads, phony } = recipesOf(text, asked);
    for (const name of targets) this.#needs.add(resolve(folder, name));
    for (const name of heads) this.#targets.add(resolve(folder, name));
    for (const name of phony) this.#phony.add(resolve(folder, name));
    const patterns = [...text.matchAll(PATTERN_RULE)];
    const sourceFolders = new Map(patterns.map(([, target, from]) => [target, from]));
    this.searchesSources ||=
      /^(VPATH|vpath)\b/m.test(text) || patterns.some(([, target, from]) => sourceFolders.get(target) !== from);
  }
}
