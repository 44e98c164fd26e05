import { closeSync, futimesSync, linkSync, mkdirSync, openSync, type Stats, symlinkSync, writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import { clip, onDisk, rawOf, type RawPath, SealaneError, staysInside } from "@sealane/records";
import { create, Parser, type ReadEntry } from "tar";
import { find, makeRoom } from "../folders/paths.ts";

/** What all downloads of one run may still take up. */
export interface Allowance {
  bytes: number;
}

export class TooLarge extends Error {}

// What an entry costs on disk however small it is, which bounds their number too.
export const ENTRY_BYTES = 4096;

/** An archive of `entries`, each given to the user that `ownerOf` names. What is root's, anyone may only read. */
export function pack(folder: string, entries: string[], ownerOf: (path: string) => number): Readable {
  const filter = (path: string, entry: Stats | ReadEntry): boolean => {
    const stats = entry as Stats;
    const owner = ownerOf(path);
    const isShared = (stats.mode & 0o1777) === 0o1777;
    const mode = owner === 0 && !isShared ? (stats.mode & ~0o7777) | (stats.mode & 0o100 ? 0o755 : 0o644) : stats.mode;
    Object.assign(stats, { uid: owner, gid: owner, nlink: 1, mode });
    return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
  };
  const paths = entries.map((entry) => `./${entry}`);
  return Readable.from(create({ cwd: folder, filter, strict: true }, paths), { objectMode: false });
}

/** tar reads names as UTF-8, and its extended headers line by line. It would quietly give these files other names. */
export function checkName(name: string): void {
  if (!/[\uFFFD\n]/.test(name)) return;
  throw new SealaneError(
    "sandbox_unavailable",
    `The name ${JSON.stringify(clip(name, 200))} is not UTF-8 or has a line break, so it cannot travel to or from ` +
      "Docker. Rename the file, or use the bwrap engine.",
  );
}

/** The engine names every entry from the folder that was asked for. */
function pathBelowTop(name: string): RawPath {
  checkName(name);
  const path = rawOf(name.replace(/\/$/, ""));
  if (!staysInside(path)) throw new Error(`it sent the path ${JSON.stringify(clip(name, 200))}`);
  return path.split("/").slice(1).join("/");
}

function extract(entry: ReadEntry, root: string, fail: (error: unknown) => void): void {
  const path = pathBelowTop(entry.path);
  if (path === "") return;
  checkName(entry.linkpath ?? "");
  if (entry.type === "Directory") mkdirSync(makeRoom(root, path));
  else if (entry.type === "SymbolicLink") symlinkSync(entry.linkpath ?? "", makeRoom(root, path));
  else if (entry.type === "Link") {
    const original = pathBelowTop(entry.linkpath ?? "");
    const stats = find(root, original);
    if (stats) linkSync(onDisk(root, original), makeRoom(root, path));
  } else if (entry.type === "File") {
    const fd = openSync(makeRoom(root, path), "wx", ((entry.mode ?? 0) & 0o755) | 0o600);
    entry.on("data", (chunk) => {
      try {
        writeFileSync(fd, chunk);
      } catch (error) {
        fail(error);
      }
    });
    entry.on("end", () => {
      if (entry.mtime) futimesSync(fd, entry.mtime, entry.mtime);
      closeSync(fd);
    });
  }
}

/**
 * Unpacks what a container sent into an empty folder. tar's own unpacking would rewrite or drop links that point
 * outside, and a patch must keep them, so entries are written here, never through a link. Special files are left out.
 */
export async function unpack(archive: Readable, root: string, allowance: Allowance): Promise<void> {
  await new Promise<void>((resolve, reject) => {
    const parser = new Parser({ strict: true });
    const fail = (error: unknown): void => {
      parser.removeAllListeners("entry");
      archive.destroy();
      reject(error);
    };
    parser.on("entry", (entry: ReadEntry) => {
      try {
        allowance.bytes -= Math.max(entry.size, ENTRY_BYTES);
        if (allowance.bytes < 0) throw new TooLarge();
        extract(entry, root, fail);
        entry.resume();
      } catch (error) {
        fail(error);
      }
    });
    parser.on("meta", (header: string) => {
      try {
        for (const [, name = ""] of header.matchAll(/^\d+ (?:link)?path=(.*?)\n(?=\d+ [\w.]+=|(?![^]))/gms))
          checkName(name);
      } catch (error) {
        fail(error);
      }
    });
    parser.on("ignoredEntry", () => fail(new Error("it sent an archive entry of an unknown kind")));
    // The engine ends the stream without a word if it fails midway. Only the closing blocks show that all came.
    parser.on("eof", resolve);
    parser.on("error", fail).on("end", () => fail(new Error("it sent an archive that was cut short")));
    archive.on("error", fail).pipe(parser as unknown as NodeJS.WritableStream);
  });
}
