import { chmodSync, lstatSync, mkdirSync, readdirSync, rmSync, type Stats } from "node:fs";

/** A path below some root, one character a byte, because a file name need not be UTF-8. */
export type BytePath = string;

export const toBytes = (path: BytePath): Buffer => Buffer.from(path, "latin1");
export const fromBytes = (path: Buffer | string): BytePath => Buffer.from(path).toString("latin1");

export function at(root: string, path: BytePath): Buffer {
  return toBytes(`${fromBytes(root)}/${path}`);
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
}

/** The folders that lead to a path, outermost first. */
export function parentsOf(path: BytePath): BytePath[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** The caller must know that the entry's parent is a real folder. */
export function entryAt(root: string, path: BytePath): Stats | undefined {
  return lstatSync(at(root, path), { throwIfNoEntry: false });
}

/** What is at a path, if no link leads there. Links in a workspace are untrusted and point into the host. */
export function find(root: string, path: BytePath): Stats | undefined {
  return parentsOf(path).every((parent) => entryAt(root, parent)?.isDirectory()) ? entryAt(root, path) : undefined;
}

/** Whether a path stays below its root, links aside. */
export function isContained(path: string): boolean {
  return path.split("/").every((part) => part !== "" && part !== "." && part !== "..");
}

function checkContained(path: BytePath): void {
  if (!isContained(path)) throw new Error(`The path ${JSON.stringify(path)} leads out of its folder.`);
}

export function remove(root: string, path: BytePath): void {
  checkContained(path);
  if (find(root, path)) rmSync(at(root, path), { recursive: true });
}

/** Makes a path free for a new entry, below real folders. Whatever is in the way goes. */
export function makeRoom(root: string, path: BytePath): Buffer {
  checkContained(path);
  for (const parent of parentsOf(path)) {
    if (entryAt(root, parent)?.isDirectory()) continue;
    rmSync(at(root, parent), { force: true });
    mkdirSync(at(root, parent));
  }
  if (entryAt(root, path)) rmSync(at(root, path), { recursive: true });
  return at(root, path);
}

/** The entries of a folder that no process is using. What its owner could not read is made readable. */
export function entriesOf(root: string, folder: BytePath): [BytePath, Stats][] {
  if (folder === "") openUp(Buffer.from(root));
  return readdirSync(at(root, folder), "latin1").map((name) => {
    const path = folder === "" ? name : `${folder}/${name}`;
    return [path, openUp(at(root, path))];
  });
}

function openUp(path: Buffer): Stats {
  const stats = lstatSync(path);
  const needed = stats.isDirectory() ? 0o700 : stats.isFile() ? 0o400 : 0;
  if ((stats.mode & needed) !== needed) chmodSync(path, stats.mode | needed);
  return stats;
}

/** Visits parents before their children, and enters a folder unless `visit` returns false. */
export function walk(root: string, visit: (path: BytePath, stats: Stats) => boolean | void, from: BytePath = ""): void {
  for (const [path, stats] of entriesOf(root, from)) {
    if (visit(path, stats) !== false && stats.isDirectory()) walk(root, visit, path);
  }
}
