import { type FolderChanges, rawOf, type RawPath, SealaneError, staysInside } from "@sealane/records";
import type { Edit, Entry, Forest } from "../objects/forest.ts";
import { MODE } from "../objects/format.ts";
import { childOf, gitFolderIn, textOfPath } from "../paths.ts";
import type { Captured } from "../trees.ts";
import { addFiles } from "./add.ts";
import { type Content, unsupported, UntrustedFolder } from "./files.ts";
import { findIgnored, gatherRules } from "./rules.ts";

const MAX_FILES = 100_000;
const MAX_WITH_IGNORED = 1_000_000;

/** What happened in one repository: the workspace's own, or a submodule at `prefix`. Paths start from there. */
interface Scope {
  prefix: RawPath;
  tree: string;
  /** A tree whose paths count as tracked too. */
  started: string;
  /** "" stands for everything. */
  removed: RawPath[];
  written: RawPath[];
}

/** Turns what changed in a folder into the tree that `git add -A` would give. git never sees the folder itself. */
export class Capture {
  readonly #forest: Forest;
  readonly #submodules: ReadonlyMap<RawPath, string>;
  readonly #changes: FolderChanges;
  readonly #folder: UntrustedFolder;
  readonly #ignored: RawPath[] = [];

  constructor(forest: Forest, submodules: ReadonlyMap<RawPath, string>, changes: FolderChanges) {
    this.#forest = forest;
    this.#submodules = submodules;
    this.#changes = changes;
    this.#folder = new UntrustedFolder(changes.root);
  }

  async over(tree: string, started: string): Promise<Captured> {
    refusePast(MAX_WITH_IGNORED, this.#changes.written.length, "Have the agent write them outside the workspace");
    const [removed, written] = [this.#changes.removed.map(rawOf), this.#changes.written.map(rawOf)];
    const stray = [...removed, ...written].filter((path) => !staysInside(path));
    if (stray.length > 0) throw unsupported(stray, "the path is too long, or not inside the workspace.");
    const result = await this.#capture({ prefix: "", tree, started, removed, written });
    return { tree: result, ignored: this.#ignored.toSorted().map(textOfPath) };
  }

  async #capture(whole: Scope): Promise<string> {
    const forest = this.#forest;
    const scope = await this.#withoutSubmodules(whole);
    const full = (path: RawPath): RawPath => childOf(scope.prefix, path);
    const trackedAt = (path: RawPath): Entry | undefined =>
      forest.leaf(scope.started, path) ?? forest.leaf(scope.tree, path);

    const start = scope.removed.includes("") ? forest.empty : scope.tree;
    // What a written entry displaced is gone even if that entry is ignored.
    const displaced = scope.written.flatMap((path) => {
      const entry = forest.reach(start, path);
      return entry && (entry.path !== path || entry.mode === MODE.folder) ? [entry.path] : [];
    });
    const removals = [...scope.removed, ...displaced].map((path): Edit => [path]);
    const remaining = forest.edit(start, [...removals, ...scope.kept.map((entry): Edit => [entry.path, entry])]);

    const written = new Set(scope.written);
    const current = (path: RawPath): Content | undefined => {
      if (written.has(path)) return this.#folder.read(full(path));
      const entry = forest.leaf(remaining, path);
      return entry && entry.mode !== MODE.submodule ? { ...entry, content: forest.objects.read(entry.oid) } : undefined;
    };

    const untracked = [...written].filter((path) => !trackedAt(path));
    const ignored = await findIgnored(forest.objects, gatherRules(".gitignore", untracked, current), untracked);
    for (const path of ignored) this.#ignored.push(full(path));
    const paths = [...written].filter((path) => !ignored.has(path)).toSorted();
    refusePast(MAX_FILES, paths.length, "Add generated files to .gitignore");
    const nested = new Set(paths.flatMap((path) => gitFolderIn(path) ?? []).map(full));
    if (nested.size > 0) {
      throw unsupported(
        [...nested],
        "a patch cannot hold a nested repository. Remove its .git, or add its folder to .gitignore.",
      );
    }

    const additions = paths.map((path) => ({ path, tracked: trackedAt(path), read: () => current(path) }));
    const added = await addFiles(forest.objects, gatherRules(".gitattributes", paths, current), additions);
    return forest.edit(
      remaining,
      added.map((entry) => [entry.path, entry]),
    );
  }

  /** Checks that no submodule was edited, and gives the rest of the scope and the submodules that are still there. */
  async #withoutSubmodules(scope: Scope): Promise<Scope & { kept: Entry[] }> {
    const forest = this.#forest;
    const inner = new Map<RawPath, Scope & { entry: Entry }>();
    const scopeOf = (entry: Entry): Scope => {
      const prefix = childOf(scope.prefix, entry.path);
      const tree = this.#submodules.get(prefix) ?? forest.empty;
      if (!inner.has(prefix)) inner.set(prefix, { entry, prefix, tree, started: tree, removed: [], written: [] });
      return inner.get(prefix)!;
    };
    const ownOf = (list: "removed" | "written"): RawPath[] =>
      scope[list].filter((path) => {
        if (/^\.git(\/|$)/.test(path)) return false;
        const entry = forest.reach(scope.tree, path);
        if (entry?.mode !== MODE.submodule || entry.path === path) return true;
        scopeOf(entry)[list].push(path.slice(entry.path.length + 1));
        return false;
      });
    const [removed, written] = [ownOf("removed"), ownOf("written")];
    // A submodule whose folder was removed and made again is still there.
    for (const entry of removed.flatMap((path) => forest.leaves(forest.reach(scope.tree, path)))) {
      if (entry.mode !== MODE.submodule) continue;
      const prefix = childOf(scope.prefix, entry.path);
      if (this.#folder.hasFolder(prefix)) scopeOf(entry).removed.push("");
      else inner.delete(prefix);
    }
    for (const submodule of inner.values()) {
      const edited = forest.compare(submodule.tree, await this.#capture(submodule));
      if (edited.length === 0) continue;
      throw unsupported(
        edited.map(({ path }) => childOf(submodule.prefix, path)),
        `a patch cannot hold an edit inside the submodule ${textOfPath(submodule.prefix)}. Give that repository a job of its own.`,
      );
    }
    return { ...scope, removed, written, kept: [...inner.values()].map(({ entry }) => entry) };
  }
}

function refusePast(limit: number, count: number, remedy: string): void {
  if (count > limit)
    throw new SealaneError("unsupported_change", `${count} files were written, and the limit is ${limit}. ${remedy}.`);
}
