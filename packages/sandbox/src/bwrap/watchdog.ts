import { lstatSync, readdirSync, statfsSync } from "node:fs";
import { setImmediate as yieldToOthers, setTimeout as sleep } from "node:timers/promises";
import { MIB, onDisk, pathsIn, textOf } from "@sealane/records";
import type { Limit } from "../interface.ts";
import type { Limits } from "../limits.ts";
import type { Cgroup } from "./cgroups.ts";

const INTERVAL_MS = 200;
/** Walking the folder takes at most one part in this many of the time. */
const WALK_SHARE = 50;

/** Bytes on disk in the entries of a folder that changed since a time. A command may be changing it meanwhile. */
async function bytesWritten(root: string, since: number): Promise<number> {
  const counted = new Set<number>();
  const folders = [""];
  let bytes = 0;
  for (const [index, folder] of folders.entries()) {
    if (index % 64 === 63) await yieldToOthers();
    try {
      for (const name of readdirSync(onDisk(root, folder), "latin1")) {
        const stats = lstatSync(onDisk(root, `${folder}/${name}`), { throwIfNoEntry: false });
        if (stats?.isDirectory()) folders.push(`${folder}/${name}`);
        if (!stats || stats.ctimeMs < since || counted.has(stats.ino)) continue;
        if (stats.nlink > 1) counted.add(stats.ino);
        bytes += stats.blocks * 512;
      }
    } catch {
      // The folder went away, or is closed to us.
    }
  }
  return bytes;
}

/** Stands in for cgroups. Pages that processes share are counted once, but only when it matters, as that is slow. */
function overUse(pid: number, limits: Limits): Limit | undefined {
  const processes = pathsIn(`/proc/${pid}/root/proc`).filter((path) => /\/\d+$/.test(path));
  const total = (texts: string[], field: RegExp): number =>
    texts.flatMap((text) => [...text.matchAll(field)]).reduce((sum, [, value]) => sum + Number(value), 0);
  const statuses = processes.map((path) => textOf(`${path}/status`));
  if (total(statuses, /^Threads:\s+(\d+)/gm) - 1 > limits.processes) return "processes";
  if (total(statuses, /^Rss(?:Anon|Shmem):\s+(\d+)/gm) <= limits.memory_mb * 1024) return undefined;
  const shares = processes.map((path) => textOf(`${path}/smaps_rollup`));
  return total(shares, /^Pss_(?:Anon|Shmem):\s+(\d+)/gm) > limits.memory_mb * 1024 ? "memory" : undefined;
}

interface Watched {
  pid: number;
  folder: string;
  cgroup: Cgroup;
  limits: Limits;
  kill(): void;
}

/** Ends a run that passes a limit. Call the result once the run is over, to learn which it hit. */
export function watch({ pid, folder, cgroup, limits, kill }: Watched): () => Promise<Limit | undefined> {
  // The clock that stamps files lags by up to a tick.
  const since = Date.now() - 10;
  const cap = limits.disk_mb * MIB;
  const freeBytes = (): number => {
    const { bfree, bsize } = statfsSync(folder);
    return bfree * bsize;
  };
  const last = { used: 0, free: freeBytes(), nextWalk: 0 };
  const overDisk = async (): Promise<Limit | undefined> => {
    const started = performance.now();
    last.free = freeBytes();
    last.used = await bytesWritten(folder, since);
    last.nextWalk = started + (performance.now() - started) * WALK_SHARE;
    return last.used >= cap ? "disk" : undefined;
  };
  const look = async (): Promise<Limit | undefined> => {
    const limit = cgroup.hit() ?? (cgroup.isComplete ? undefined : overUse(pid, limits));
    const isDue = performance.now() >= last.nextWalk || last.used + last.free - freeBytes() >= cap;
    return limit ?? (isDue ? overDisk() : undefined);
  };

  const over = new AbortController();
  const watching = (async () => {
    let limit: Limit | undefined;
    while (!limit && (await sleep(INTERVAL_MS, true, { signal: over.signal }).catch(() => false))) limit = await look();
    if (limit) kill();
    return limit;
  })();
  watching.catch(kill);
  return async () => {
    over.abort();
    return (await watching) ?? cgroup.hit() ?? overDisk();
  };
}
