import { closeSync, constants, linkSync, lstatSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import { hostPath, onDisk, parentsOf, type RawPath } from "@sealane/records";
import { execa } from "execa";
import { getAttr, removeAttr, setAttr } from "fs-native-extensions";
import type { Delta } from "./edit.ts";
import { entriesOf, entryAt, find, makeRoom } from "./paths.ts";

// overlayfs marks a removed entry with a 0/0 character device, and a replaced folder with this attribute.
const OPAQUE = "user.overlay.opaque";
// Below any file system's limit on the links to one inode.
const LINKS_PER_WHITEOUT = 1000;

async function onFolder<Result>(folder: Buffer | string, work: (fd: number) => Promise<Result>): Promise<Result> {
  const fd = openSync(folder, constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW);
  try {
    return await work(fd);
  } finally {
    closeSync(fd);
  }
}

/** Covers the two faults that a mount survives, only to fail in the middle of a run. */
export async function canOverlay(scratch: string, lowers: string[]): Promise<boolean> {
  // Only our own user and group are mapped inside, and a file of any other cannot be copied up.
  const isOurs = (folder: string): boolean => {
    const { uid, gid } = statSync(folder);
    return uid === process.geteuid?.() && gid === process.getegid?.();
  };
  if (![scratch, ...lowers].every(isOurs)) return false;
  return onFolder(scratch, (fd) => setAttr(fd, "user.sealane", "y")).then(
    () => true,
    () => false,
  );
}

/** Keeps what the lower folders hold at `paths` from showing through `upper`. */
export async function cover(upper: string, paths: RawPath[], scratch: string): Promise<void> {
  const covered = new Set(paths);
  let whiteouts = 0;
  for (const path of covered) {
    const isBuried = parentsOf(path).some(
      (parent) => covered.has(parent) || find(upper, parent)?.isDirectory() === false,
    );
    if (isBuried) continue;
    const entry = find(upper, path);
    if (entry?.isDirectory()) await onFolder(onDisk(upper, path), (fd) => setAttr(fd, OPAQUE, "y"));
    if (entry) continue;
    const whiteout = join(scratch, `whiteout.${Math.floor(whiteouts++ / LINKS_PER_WHITEOUT)}`);
    if (!lstatSync(whiteout, { throwIfNoEntry: false }))
      await execa("mknod", [whiteout, "c", "0", "0"], { env: { PATH: hostPath() } });
    linkSync(whiteout, makeRoom(upper, path));
  }
}

/** What an upper folder changes. The cost follows the upper folder alone. */
export async function readUpper(upper: string, lowers: string[]): Promise<Delta> {
  const delta: Delta = { removed: [], written: [] };
  const read = async (folder: RawPath, showing: string[]): Promise<void> => {
    for (const [path, stats] of entriesOf(upper, folder)) {
      if (path === ".git") continue;
      const beneath = showing.filter((lower) => entryAt(lower, path));
      const folders = beneath.filter((lower) => entryAt(lower, path)?.isDirectory());
      if (stats.isCharacterDevice()) {
        if (beneath.length > 0) delta.removed.push(path);
      } else if (stats.isDirectory()) {
        const merges = folders.length > 0 && !(await onFolder(onDisk(upper, path), (fd) => getAttr(fd, OPAQUE)));
        if (beneath.length > 0 && !merges) delta.removed.push(path);
        await read(path, merges ? folders : []);
      } else {
        if (folders.length > 0) delta.removed.push(path);
        delta.written.push(path);
      }
    }
  };
  await read("", lowers);
  return delta;
}

/** Lets the lower folders show through an upper folder's replaced folders again. */
export async function uncover(upper: string, paths: RawPath[]): Promise<void> {
  for (const path of paths.filter((each) => find(upper, each)?.isDirectory())) {
    await onFolder(onDisk(upper, path), async (fd) => {
      if (await getAttr(fd, OPAQUE)) await removeAttr(fd, OPAQUE);
    });
  }
}
