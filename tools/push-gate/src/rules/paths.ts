import { parentsOf } from "@sealane/records";
import { gitFolderIn, MODE, type TreeChange } from "@sealane/repo";
import type { Finding } from "./finding.ts";
import { fold } from "./spelling.ts";

const UNSAFE = /[\p{Cc}\p{Bidi_Control}]|(^|[/\\])\.{0,2}([/\\]|$)/u;
const TOO_DEEP = /^([^/]*\/){100}/;
const PLAIN_MODES = new Set<string>([MODE.file, MODE.program, MODE.link]);

const prefixesOf = (path: string): string[] => [...parentsOf(path), path];

export function findUnsafeEntries(changes: readonly TreeChange[]): Finding[] {
  return changes.flatMap(({ path, before, after }): Finding[] => {
    if (before?.mode === MODE.submodule || after?.mode === MODE.submodule) {
      return [{ rule: "gitlink", path, message: "Changes a submodule, whose content nobody checked." }];
    }
    if (!after) return [];
    if (gitFolderIn(fold(path))) {
      return [{ rule: "git_folder", path, message: "Some file system reads a part of this path as .git." }];
    }
    if (!PLAIN_MODES.has(after.mode)) {
      return [{ rule: "file_mode", path, message: `Has mode ${after.mode}, which is neither a file nor a link.` }];
    }
    if (!before && TOO_DEEP.test(path))
      return [{ rule: "unsafe_path", path, message: "Lies 100 or more folders deep." }];
    if (!before && UNSAFE.test(path)) {
      return [{ rule: "unsafe_path", path, message: "Has a control character, or a . or .. part." }];
    }
    return [];
  });
}

/** For each folded path of a file or folder: its spellings, and how many files lie at or under each. */
export type Spellings = Map<string, Map<string, number>>;

export function spellingsOf(paths: readonly string[]): Spellings {
  const files = new Map<string, number>();
  for (const prefix of paths.flatMap(prefixesOf)) files.set(prefix, (files.get(prefix) ?? 0) + 1);
  const spellings: Spellings = new Map();
  for (const [path, count] of files) {
    const folded = fold(path);
    spellings.set(folded, (spellings.get(folded) ?? new Map()).set(path, count));
  }
  return spellings;
}

/** New files and folders that some file system cannot tell from another one in the same tree. */
export function findAliases(changes: readonly TreeChange[], base: Spellings): Finding[] {
  const addedPaths = changes.filter(({ path, before }) => !before && !TOO_DEEP.test(path)).map(({ path }) => path);
  const added = spellingsOf(addedPaths);
  const removed = spellingsOf(changes.filter(({ after }) => !after).map(({ path }) => path));

  const twinOf = (path: string): string | undefined => {
    const folded = fold(path);
    const old = base.get(folded) ?? new Map<string, number>();
    if (old.has(path)) return undefined;
    const kept = [...old].filter(([name, count]) => count > (removed.get(folded)?.get(name) ?? 0));
    for (const names of [new Map(kept), added.get(folded)]) {
      for (const name of names?.keys() ?? []) if (name !== path) return name;
    }
    return undefined;
  };
  return addedPaths.flatMap((path): Finding[] => {
    const twin = prefixesOf(path).map(twinOf).find(Boolean);
    return twin ? [{ rule: "path_alias", path, message: `Collides with ${twin} on macOS or Windows.` }] : [];
  });
}
