import { type FolderChanges, rawOf, type RawPath } from "@sealane/records";
import { parentOf, textOfPath } from "@sealane/repo";

/** Leaves out what a run did at or under the paths that setup installed, whether or not the base ignores them. */
export function withoutInstalled(
  changes: FolderChanges,
  installed: readonly RawPath[],
  prepared: FolderChanges | undefined,
): { changes: FolderChanges; touched: string[] } {
  if (installed.length === 0) return { changes, touched: [] };
  const roots = new Set(installed);
  const inTree = new Set(prepared?.written.map(rawOf));
  const touched = new Set<RawPath>();
  const rootOf = (path: RawPath): RawPath => (path === "" || roots.has(path) ? path : rootOf(parentOf(path)));
  const isOwn = (bytes: Buffer): boolean => {
    const path = rawOf(bytes);
    const root = inTree.has(path) ? "" : rootOf(path);
    if (root) touched.add(root);
    return !root;
  };
  return {
    changes: { ...changes, removed: changes.removed.filter(isOwn), written: changes.written.filter(isOwn) },
    touched: [...touched].map(textOfPath),
  };
}
