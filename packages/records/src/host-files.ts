import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

// The host's own files may be missing, unreadable or gone a moment later. All of these read as absent.
function orElse<Value>(read: () => Value, absent: Value): Value {
  try {
    return read();
  } catch {
    return absent;
  }
}

export const textOf = (path: string): string => orElse(() => readFileSync(path, "utf8"), "");

export const statsOf = (path: string): Stats | undefined =>
  orElse(() => statSync(path, { throwIfNoEntry: false }), undefined);

export const childrenOf = (folder: string): Dirent[] => orElse(() => readdirSync(folder, { withFileTypes: true }), []);

export const pathsIn = (folder: string): string[] => childrenOf(folder).map(({ name }) => join(folder, name));

/** Follows links as far as the path exists. */
export function realPathOf(path: string): string {
  return orElse(() => realpathSync.native(path), undefined) ?? join(realPathOf(dirname(path)), basename(path));
}
