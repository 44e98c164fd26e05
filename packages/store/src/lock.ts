import { closeSync, constants, fstatSync, openSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SealaneError } from "@sealane/records";
import { tryLock } from "fs-native-extensions";

/** A kernel lock on a file. It ends with its process, so a killed tool leaves no stale lock. */
export interface Lock {
  release(): void;
}

interface WaitOptions {
  timeoutMs: number;
  shared?: boolean;
  signal?: AbortSignal | undefined;
}

const LONGEST_PAUSE_MS = 100;

export function lockNow(path: string, { shared = false } = {}): Lock | undefined {
  const fd = openSync(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW, 0o600);
  // A holder may remove the file, and a lock on a removed file excludes nobody.
  if (tryLock(fd, { shared }) && fstatSync(fd).ino === statSync(path, { throwIfNoEntry: false })?.ino) {
    return { release: () => closeSync(fd) };
  }
  closeSync(fd);
  return undefined;
}

export async function waitForLock(path: string, { timeoutMs, shared, signal }: WaitOptions): Promise<Lock> {
  const deadline = performance.now() + timeoutMs;
  for (let pause = 1; performance.now() < deadline; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const lock = lockNow(path, { shared });
    if (lock) return lock;
    await sleep(pause * Math.random(), undefined, { signal });
  }
  throw new SealaneError("lock_timeout", `Another process has held ${path} for ${timeoutMs / 1000} s.`);
}

export async function withLock<Result>(
  path: string,
  options: WaitOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = await waitForLock(path, options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** Runs `work` under the lock if nobody holds it, and says whether it did. */
export function ifUnlocked(path: string, work: () => void): boolean {
  const lock = lockNow(path);
  if (!lock) return false;
  try {
    work();
    return true;
  } finally {
    lock.release();
  }
}
