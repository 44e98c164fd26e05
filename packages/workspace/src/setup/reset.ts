import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { bytesOf, type FolderChanges, onDisk, rawOf, type RawPath } from "@sealane/records";
import { childOf, foldersAbove, parentOf } from "@sealane/repo";

const EXCLUDE = "workspace/.git/info/exclude";

interface Layers {
  /** All that setup left. */
  from: string;
  to: string;
  snapshot: string;
  /** How the tree that setup ran on differs from the snapshot. */
  prepared: FolderChanges | undefined;
}

/** Moves HOME and the workspace's new paths into a layer, and leaves behind what was done to tracked files and `.git`. */
export function keepUntracked({ from, to, snapshot, prepared }: Layers): RawPath[] {
  const patchedFiles = new Set(prepared?.written.map(rawOf));
  const patchedFolders = foldersAbove(patchedFiles);
  const removed = new Set(prepared?.removed.map(rawOf));

  const newPathsIn = (folder: RawPath, isInBase: boolean): RawPath[] => {
    chmodSync(at(from, folder), 0o700);
    return readdirSync(at(from, folder), { withFileTypes: true, encoding: "buffer" }).flatMap((entry) => {
      const path = childOf(folder, rawOf(entry.name));
      if (/(^|\/)\.git$/.test(path) || patchedFiles.has(path)) return [];
      const base = isInBase && !removed.has(path) && lstatSync(at(snapshot, path), { throwIfNoEntry: false });
      const isBaseFolder = Boolean(base && base.isDirectory());
      if (isBaseFolder || patchedFolders.has(path)) return entry.isDirectory() ? newPathsIn(path, isBaseFolder) : [];
      return base || removed.has(path) ? [] : [path];
    });
  };

  const installed = newPathsIn("", true);
  for (const path of installed) {
    mkdirSync(at(to, parentOf(path)), { recursive: true });
    renameSync(at(from, path), at(to, path));
  }
  renameSync(join(from, "home"), join(to, "home"));
  hideFromGit(installed, snapshot, to);
  return installed;
}

function at(layer: string, path: RawPath): Buffer {
  return onDisk(join(layer, "workspace"), path);
}

// So that the agent's `git status` starts clean, and its `git add -A` takes no dependencies.
function hideFromGit(installed: RawPath[], snapshot: string, layer: string): void {
  const before = existsSync(join(snapshot, EXCLUDE)) ? rawOf(readFileSync(join(snapshot, EXCLUDE))) : "";
  const patterns = installed.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}\n`);
  mkdirSync(dirname(join(layer, EXCLUDE)), { recursive: true });
  writeFileSync(join(layer, EXCLUDE), bytesOf(`${before}\n${patterns.join("")}`));
}
