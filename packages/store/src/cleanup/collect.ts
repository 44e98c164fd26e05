import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { runsFolder } from "../runs.ts";
import type { State } from "../state.ts";
import { diskUsage, dropValues, trimFolders } from "./cache-entries.ts";
import { pruneLogs } from "./prune.ts";
import { DAY_MS, expire, sweepScratch } from "./tidy.ts";

export interface Collected {
  freed_bytes: number;
  workspaces: number;
  cache_entries: number;
  /** Cached folders that a running job uses. */
  spared: number;
  logs: number;
}

interface CollectOptions {
  /** Also forgets agents' results, which cost tokens to make again. */
  all: boolean;
  pruneLogsAfterDays: number | undefined;
  signal: AbortSignal;
}

/** Frees all that no running job uses and no receipt binds for good. */
export async function collectGarbage(
  state: State,
  { all, pruneLogsAfterDays, signal }: CollectOptions,
): Promise<Collected> {
  const cacheFolder = dirname(state.cache.root);
  const usage = diskUsage(cacheFolder);
  const scratch = sweepScratch(state);
  const folders = trimFolders(state.cache.root, 0);
  const isIdle = (time: number): boolean => time < scratch.runningSince;
  const values = dropValues(state.cache.root, (name, time) => isIdle(time) && (all || !name.startsWith("dispatch-")));
  expire(state, runsFolder(state));

  const pruned =
    pruneLogsAfterDays === undefined || !existsSync(state.objects.folder)
      ? { logs: 0, bytes: 0 }
      : await pruneLogs(state, Math.min(Date.now() - pruneLogsAfterDays * DAY_MS, scratch.runningSince), signal);
  return {
    freed_bytes: Math.max(0, usage - diskUsage(cacheFolder)) + pruned.bytes,
    workspaces: scratch.removed,
    cache_entries: folders.removed + values,
    spared: folders.inUse,
    logs: pruned.logs,
  };
}
