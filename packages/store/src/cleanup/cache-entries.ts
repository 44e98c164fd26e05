import { randomUUID } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MIB, SealaneError } from "@sealane/records";
import { namesIn, removeFolder } from "../files.ts";
import { ifUnlocked, type Lock, lockNow } from "../lock.ts";

const DEFAULT_CAP_MIB = 20 * 1024;
const BLOCK_BYTES = 512;
const FOLDER_NAME = /^[\w-]+-[0-9a-f]{64}$/;
const EVICTED = ".evicted";

/** The most that cached folders may hold, not counting those that a running job uses. */
export function cacheCap(): number {
  const mebibytes = Number(process.env.SEALANE_CACHE_MIB || DEFAULT_CAP_MIB);
  if (mebibytes >= 0) return mebibytes * MIB;
  throw new SealaneError("invalid_usage", "SEALANE_CACHE_MIB must be a number of mebibytes, such as 20480.");
}

/** Removes idle folders, least recently used first, until the rest fit the cap. Returns how many went, and stayed in use. */
export function trimFolders(root: string, capBytes: number): { removed: number; inUse: number } {
  const names = namesIn(root);
  for (const name of names) if (name.endsWith(EVICTED)) removeFolder(join(root, name));
  const folders = names
    .filter((name) => FOLDER_NAME.test(name))
    .map((name) => ({ path: join(root, name), usedAt: usedAt(join(root, `${name}.use`)) }))
    .toSorted((a, b) => b.usedAt - a.usedAt);

  const counts = { removed: 0, inUse: 0 };
  let keptBytes = 0;
  for (const { path } of folders) {
    const lock = lockNow(`${path}.use`);
    if (!lock) counts.inUse += 1;
    else if (capBytes > 0 && (keptBytes += sizeOf(path)) <= capBytes) lock.release();
    else counts.removed += evict(path, lock);
  }
  return counts;
}

/** Removes the cached values that `isStale` picks, and the lock files that killed tools left. */
export function dropValues(root: string, isStale: (name: string, usedAt: number) => boolean): number {
  let dropped = 0;
  for (const name of namesIn(root)) {
    const path = join(root, name);
    if (name.endsWith(".lock")) ifUnlocked(path, () => rmSync(path, { force: true }));
    if (!name.endsWith(".json") || !isStale(name, usedAt(path))) continue;
    rmSync(path, { force: true });
    dropped += 1;
  }
  return dropped;
}

/** The space that a file or folder takes. What cannot be read counts as nothing. */
export function diskUsage(path: string | Buffer): number {
  let bytes = 0;
  try {
    const stats = lstatSync(path);
    bytes = stats.blocks * BLOCK_BYTES;
    if (!stats.isDirectory()) return bytes;
    const prefix = Buffer.concat([Buffer.from(path), Buffer.from("/")]);
    for (const name of readdirSync(path, "buffer")) bytes += diskUsage(Buffer.concat([prefix, name]));
  } catch {
    // It went meanwhile, or a sandbox closed it to its owner.
  }
  return bytes;
}

export function usedAt(path: string): number {
  return lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function evict(path: string, lock: Lock): number {
  // Out of sight first, so that a crash leaves no half folder for a job to use.
  const evicted = `${path}.${randomUUID()}${EVICTED}`;
  const isThere = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  try {
    if (isThere) renameSync(path, evicted);
    rmSync(`${path}.use`, { force: true });
  } finally {
    lock.release();
  }
  removeFolder(evicted);
  return Number(isThere);
}

// A folder never changes, so it is measured once, and not by the job that waits for it to be built.
function sizeOf(path: string): number {
  const noted = Number(readFileSync(`${path}.use`, "utf8"));
  if (noted > 0) return noted;
  const [bytes, time] = [diskUsage(path), usedAt(`${path}.use`) / 1000];
  writeFileSync(`${path}.use`, String(bytes));
  utimesSync(`${path}.use`, time, time);
  return bytes;
}
