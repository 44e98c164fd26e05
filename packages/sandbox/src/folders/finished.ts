import { chmodSync, createReadStream, renameSync, rmSync, type Stats } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { bytesOf, isWithin, onDisk, parentsOf, rawOf, type RawPath } from "@sealane/records";
import type { Outcome } from "../ending.ts";
import type { Finished, Run } from "../interface.ts";
import { copyEntries, type Delta, deltaOf, type Folders } from "./edit.ts";
import { find, walk } from "./paths.ts";

/** Where a run's results lie, and how to read them. */
export interface Layout extends Folders {
  masked: RawPath[];
  /** The workspace against the layers. */
  delta(): Promise<Delta>;
  /** Makes the workspace folder stop hiding these paths of the layers. */
  uncover?(paths: RawPath[]): Promise<void>;
}

const isPlain = (stats: Stats): boolean => stats.isFile() || stats.isSymbolicLink();

export function finished(run: Run, layout: Layout, outcome: Outcome): Finished {
  let pending: Promise<Delta> | undefined;
  const delta = (): Promise<Delta> => (pending ??= layout.delta().then((seen) => unmask(run, layout, seen)));
  return {
    ...outcome,

    async changes() {
      const { removed, written } = await delta();
      return { root: layout.workspace, removed: removed.map(bytesOf), written: written.map(bytesOf) };
    },

    async readOutput(name, maxBytes) {
      chmodSync(layout.output, 0o700);
      if (!find(layout.output, rawOf(name))?.isFile()) return undefined;
      const file = join(layout.output, name);
      chmodSync(file, 0o600);
      return buffer(createReadStream(file, { end: maxBytes - 1 }));
    },

    async keepAsLayer(folder) {
      const { removed, written } = await delta();
      const kept = new Set(written);
      await layout.uncover?.(removed);
      prune(layout.workspace, (path, stats) => kept.has(path) && isPlain(stats));
      rmSync(join(layout.workspace, ".git"), { recursive: true, force: true });
      prune(layout.home, (_path, stats) => isPlain(stats));
      renameSync(layout.workspace, join(folder, "workspace"));
      renameSync(layout.home, join(folder, "home"));
    },
  };
}

function prune(root: string, keep: (path: RawPath, stats: Stats) => boolean): void {
  walk(root, (path, stats) => {
    if (!stats.isDirectory() && !keep(path, stats)) rmSync(onDisk(root, path));
  });
}

/** Under a mask, what was prepared counts and what the command did does not. */
function unmask(run: Run, { workspace, masked }: Layout, seen: Delta): Delta {
  const isMasked = (path: RawPath): boolean => masked.some((mask) => isWithin(path, mask));
  const prepared = deltaOf(run.prepared);
  const written = new Set(seen.written.filter((path) => !isMasked(path)));
  const restored = prepared.written.filter((path) => isMasked(path) && !parentsOf(path).some((up) => written.has(up)));
  if (run.prepared) copyEntries(run.prepared.root, workspace, restored);
  return {
    removed: [...seen.removed.filter((path) => !isMasked(path)), ...prepared.removed.filter(isMasked)],
    written: [...written, ...restored],
  };
}
