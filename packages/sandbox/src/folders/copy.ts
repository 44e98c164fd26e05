import { existsSync, mkdirSync, renameSync, type Stats } from "node:fs";
import { join } from "node:path";
import { hostPath, onDisk, parentsOf, type RawPath, SealaneError } from "@sealane/records";
import { execa } from "execa";
import type { Run } from "../interface.ts";
import type { Delta, Folders } from "./edit.ts";
import { entriesOf, entryAt, makeRoom, walk } from "./paths.ts";

const COPY_TIMEOUT_MS = 30 * 60 * 1000;
const FOLDER = "folder";

/** The folders of one name in a run's layers, lowest first. */
export function lowersOf(run: Run, name: "workspace" | "home"): string[] {
  return run.layers.map((layer) => join(layer, name)).filter((folder) => existsSync(folder));
}

/** Fills the workspace and HOME with what the layers show together. */
export async function copyLayers(run: Run, folders: Folders): Promise<void> {
  for (const name of ["workspace", "home"] as const) {
    for (const [index, lower] of lowersOf(run, name).entries()) {
      // cp would write through a link that an earlier layer left, so later layers are copied aside and moved in.
      const target = index === 0 ? folders[name] : `${folders[name]}.${index}`;
      mkdirSync(target, { recursive: true });
      const copy = await execa("cp", ["-a", `${lower}/.`, target], {
        env: { PATH: hostPath() },
        cancelSignal: run.signal,
        timeout: COPY_TIMEOUT_MS,
        reject: false,
      });
      run.signal.throwIfAborted();
      if (copy.failed) {
        const cause = copy.stderr.split("\n")[0] || copy.shortMessage;
        throw new SealaneError("storage_failed", `Cannot copy the workspace: ${cause}. Check the state's disk.`);
      }
      if (index > 0) moveInto(target, folders[name], "");
    }
  }
}

function moveInto(from: string, to: string, folder: RawPath): void {
  for (const [path, stats] of entriesOf(from, folder)) {
    if (stats.isDirectory() && entryAt(to, path)?.isDirectory()) moveInto(from, to, path);
    else renameSync(onDisk(from, path), makeRoom(to, path));
  }
}

/** Must differ whenever the entry does. */
export type Signature = (file: Buffer, stats: Stats) => string;

/** No process can set a file's ctime. Where it counts whole seconds it proves nothing, so the file counts as changed. */
export const byTimes: Signature = (_file, { ino, ctimeMs, size, mode }) =>
  `${ino} ${ctimeMs % 1000 === 0 ? performance.now() : ctimeMs} ${size} ${mode}`;

export type Listing = Map<RawPath, string>;

export function listWorkspace(root: string, signature: Signature): Listing {
  const listing: Listing = new Map();
  walk(root, (path, stats) => {
    if (path === ".git") return false;
    listing.set(path, stats.isDirectory() ? FOLDER : signature(onDisk(root, path), stats));
    return true;
  });
  return listing;
}

export function compareListings(before: Listing, after: Listing): Delta {
  const isGone = (path: RawPath): boolean =>
    !after.has(path) || (before.get(path) === FOLDER) !== (after.get(path) === FOLDER);
  return {
    removed: [...before.keys()].filter((path) => isGone(path) && !parentsOf(path).some(isGone)),
    written: [...after].filter(([path, now]) => now !== FOLDER && now !== before.get(path)).map(([path]) => path),
  };
}
