import { isFileMode, MODE, type TextFile, type TreeEntry, type Trees } from "@sealane/repo";
import type { ReadBase } from "./reach/reach.ts";

/** Gives what `learn` finds among all the files of one tree. The key names all else that this depends on. */
export type Survey = <Value>(
  key: { kind: string; inputs?: object },
  learn: (files: TreeEntry[]) => Value | Promise<Value>,
) => Promise<Value>;

export function isFile(entry: TreeEntry | undefined): entry is TreeEntry {
  return entry !== undefined && isFileMode(entry.mode);
}

/** A file's text or a link's target. Empty for anything else. */
export async function textOf(trees: Pick<Trees, "read">, entry: TreeEntry | undefined): Promise<string> {
  if (!entry || entry.mode === MODE.submodule) return "";
  const [content] = await trees.read([entry.oid]);
  return new TextDecoder().decode(content);
}

export function textFilesOf(trees: Pick<Trees, "read">, entries: readonly TreeEntry[]): Promise<TextFile[]> {
  return Promise.all(entries.map(async (entry) => ({ path: entry.path, text: await textOf(trees, entry) })));
}

export function readerOf(trees: Pick<Trees, "list" | "read">, tree: string): ReadBase {
  return async (paths) => {
    const inside = new Set(paths.filter((path) => !/^(\/|\.\.?(\/|$))/.test(path)));
    const entries = (await trees.list(tree, [...inside])).filter(
      ({ path, mode }) => inside.has(path) && mode !== MODE.submodule,
    );
    return Promise.all(
      entries.map(async (entry) => ({
        path: entry.path,
        text: await textOf(trees, entry),
        isLink: entry.mode === MODE.link,
      })),
    );
  };
}
