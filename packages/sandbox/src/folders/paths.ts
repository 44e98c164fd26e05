import { chmodSync, lstatSync, mkdirSync, readdirSync, rmSync, type Stats } from "node:fs";
import { onDisk, parentsOf, type RawPath, staysInside } from "@sealane/records";

/** The caller must know that the entry's parent is a real folder. */
export function entryAt(root: string, path: RawPath): Stats | undefined {
  return lstatSync(onDisk(root, path), { throwIfNoEntry: false });
}

/** What is at a path, if no link leads there. Links in a workspace are untrusted and point into the host. */
export function find(root: string, path: RawPath): Stats | undefined {
  return parentsOf(path).every((parent) => entryAt(root, parent)?.isDirectory()) ? entryAt(root, path) : undefined;
}

function checkContained(path: RawPath): void {
  if (!staysInside(path)) throw new Error(`The path ${JSON.stringify(path)} leads out of its folder.`);
}

export function remove(root: string, path: RawPath): void {
  checkContained(path);
  if (find(root, path)) rmSync(onDisk(root, path), { recursive: true });
}

/** Makes a path free for a new entry, below real folders. Whatever is in the way goes. */
export function makeRoom(root: string, path: RawPath): Buffer {
  checkContained(path);
  for (const parent of parentsOf(path)) {
    if (entryAt(root, parent)?.isDirectory()) continue;
    rmSync(onDisk(root, parent), { force: true });
    mkdirSync(onDisk(root, parent));
  }
  if (entryAt(root, path)) rmSync(onDisk(root, path), { recursive: true });
  return onDisk(root, path);
}

/** The entries of a folder that no process is using. What its owner could not read is made readable. */
export function entriesOf(root: string, folder: RawPath): [RawPath, Stats][] {
  if (folder === "") openUp(Buffer.from(root));
  return readdirSync(onDisk(root, folder), "latin1").map((name) => {
    const path = folder === "" ? name : `${folder}/${name}`;
    return [path, openUp(onDisk(root, path))];
  });
}

function openUp(path: Buffer): Stats {
  const stats = lstatSync(path);
  const needed = stats.isDirectory() ? 0o700 : stats.isFile() ? 0o400 : 0;
  if ((stats.mode & needed) !== needed) chmodSync(path, stats.mode | needed);
  return stats;
}

/** Visits parents before their children, and enters a folder unless `visit` returns false. */
export function walk(root: string, visit: (path: RawPath, stats: Stats) => boolean | void, from: RawPath = ""): void {
  for (const [path, stats] of entriesOf(root, from)) {
    if (visit(path, stats) !== false && stats.isDirectory()) walk(root, visit, path);
  }
}
