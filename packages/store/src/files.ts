import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  fsync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { errnoOf } from "@sealane/records";

const NOT_PLAIN = new Set(["ELOOP", "ENXIO", "EISDIR"]);
const FLUSHED_AT_ONCE = 64;

/** Readers see the old content or the new, never a part. `spare` is a folder on the same file system. */
export function writeAtomically(path: string, content: string | Uint8Array, spare: string): void {
  const temporary = join(spare, `${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, content, { flag: "wx", mode: 0o600 });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Notes that a file was used just now. Cleaning goes by that time. */
export function touch(path: string): void {
  const now = new Date();
  utimesSync(path, now, now);
}

/** The names in a folder, which need not exist. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Removes a folder that a sandbox wrote to, and so may hold folders that their owner cannot enter. */
export function removeFolder(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    openUp(Buffer.from(path));
    rmSync(path, { recursive: true, force: true });
  }
}

function openUp(folder: Buffer): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true, encoding: "buffer" })) {
    if (entry.isDirectory()) openUp(Buffer.concat([folder, Buffer.from("/"), entry.name]));
  }
}

/** Opens without following a link or waiting on a pipe. Undefined if anything but a plain file is there. */
export function openPlain(path: string, flags = constants.O_RDONLY): { fd: number; size: number } | undefined {
  let fd: number;
  try {
    fd = openSync(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, 0o600);
  } catch (error) {
    if (NOT_PLAIN.has(errnoOf(error) ?? "")) return undefined;
    throw error;
  }
  const stats = fstatSync(fd);
  if (stats.isFile()) return { fd, size: stats.size };
  closeSync(fd);
  return undefined;
}

/** Up to `length` bytes; fewer where the file ends. */
export function readRange(fd: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  let filled = 0;
  for (let read = -1; filled < length && read !== 0; filled += read) {
    read = readSync(fd, bytes, filled, length - filled, position + filled);
  }
  return bytes.subarray(0, filled);
}

/** Flushes files and folders to the disk, side by side so that the file system can commit them together. */
export async function makeDurable(paths: readonly string[]): Promise<void> {
  for (let start = 0; start < paths.length; start += FLUSHED_AT_ONCE) {
    await Promise.all(paths.slice(start, start + FLUSHED_AT_ONCE).map(flush));
  }
}

async function flush(path: string): Promise<void> {
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    await promisify(fsync)(fd);
  } finally {
    closeSync(fd);
  }
}

/** Makes a private folder that will still be there after a power cut. */
export async function makeDurableFolder(path: string): Promise<void> {
  const first = mkdirSync(path, { recursive: true, mode: 0o700 });
  if (first === undefined) return;
  const parents: string[] = [];
  for (let made = path; made.length >= first.length; made = dirname(made)) parents.push(dirname(made));
  await makeDurable(parents);
}
