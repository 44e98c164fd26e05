import { hash } from "node:crypto";
import { chmodSync, constants, copyFileSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onDisk, rawOf } from "@sealane/records";
import { runGit } from "../git.ts";
import { isFileMode } from "../objects/format.ts";
import type { IndexEntry } from "../objects/index-file.ts";
import { splitAtNul } from "../paths.ts";
import type { Source } from "../source/locate.ts";
import type { Checkout } from "./checkout.ts";
import type { Wanted } from "./watch.ts";

const POINTER = /^version https:\/\/\S+\r?\noid sha256:([\da-f]{64})\r?\nsize (\d+)\s*$/;
const POINTER_BYTES = 1024;

export const USES_LFS = /filter=lfs/;

function parsePointer(content: Buffer): { oid: string; size: number } | undefined {
  const [, oid, size] = POINTER.exec(rawOf(content.subarray(0, POINTER_BYTES))) ?? [];
  return oid ? { oid, size: Number(size) } : undefined;
}

export function pointsTo(pointer: Buffer, content: Buffer): boolean {
  const target = parsePointer(pointer);
  return target?.size === content.length && target.oid === hash("sha256", content);
}

/** Replaces LFS pointers with the files that the source already holds. git-lfs is never run. */
export async function fillLfsFiles(
  source: Source,
  { folder, options, entries }: Checkout,
): Promise<{ filled: IndexEntry[]; missing: Wanted[] }> {
  const outcome = { filled: [] as IndexEntry[], missing: [] as Wanted[] };
  const files = entries.filter(({ mode }) => isFileMode(mode));
  const attributes = files.filter(({ path }) => path.endsWith(".gitattributes"));
  if (!attributes.some(({ path }) => USES_LFS.test(readFileSync(onDisk(folder, path), "latin1")))) return outcome;

  const marked = new Set(splitAtNul(await runGit(["ls-files", "-z", ":(attr:filter=lfs)"], options)));
  for (const entry of files.filter(({ path }) => marked.has(path))) {
    const file = onDisk(folder, entry.path);
    const { size, mode } = lstatSync(file);
    const target = size <= POINTER_BYTES && parsePointer(readFileSync(file));
    if (!target) continue;
    const stored = join(source.common, "lfs/objects", target.oid.slice(0, 2), target.oid.slice(2, 4), target.oid);
    const found = lstatSync(stored, { throwIfNoEntry: false });
    if (found?.isFile() && found.size === target.size) {
      copyFileSync(stored, file, constants.COPYFILE_FICLONE);
      chmodSync(file, mode);
      outcome.filled.push(entry);
    } else outcome.missing.push({ path: entry.path, places: [stored] });
  }
  return outcome;
}
