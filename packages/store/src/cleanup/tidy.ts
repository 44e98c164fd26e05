import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namesIn, removeFolder } from "../files.ts";
import { ifUnlocked } from "../lock.ts";
import type { State } from "../state.ts";
import { dropValues, usedAt } from "./cache-entries.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;

/** How long a run's mark, or a cached value that nobody uses, is kept. */
const KEPT_MS = 30 * DAY_MS;

/** What every tool does as it finishes, so that a state stays bounded without gc. */
export function tidy(state: State, runsFolder: string): void {
  try {
    sweepScratch(state);
    const marker = join(runsFolder, "tidied");
    if (usedAt(marker) > Date.now() - DAY_MS) return;
    writeFileSync(marker, "");
    expire(state, runsFolder);
  } catch {
    // The run is complete, and must not fail over its housework. gc reports the same fault.
  }
}

export function expire(state: State, runsFolder: string): void {
  const cutoff = Date.now() - KEPT_MS;
  for (const name of namesIn(runsFolder)) {
    if (usedAt(join(runsFolder, name)) < cutoff) rmSync(join(runsFolder, name), { force: true });
  }
  dropValues(state.cache.root, (_name, time) => time < cutoff);
}

/** Removes the workspaces of tools that have died. Tells when the oldest tool that still runs began. */
export function sweepScratch({ scratch }: State): { removed: number; runningSince: number } {
  const result = { removed: 0, runningSince: Infinity };
  for (const name of new Set(namesIn(scratch.parent).map((each) => each.replace(/\.lock$/, "")))) {
    const path = join(scratch.parent, name);
    const isGone = ifUnlocked(`${path}.lock`, () => {
      removeFolder(path);
      rmSync(`${path}.lock`, { force: true });
    });
    if (isGone) result.removed += 1;
    else result.runningSince = Math.min(result.runningSince, usedAt(`${path}.lock`) || Infinity);
  }
  return result;
}
