import { constants, copyFileSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { type FolderChanges, isWithin, onDisk, parentsOf, rawOf, type RawPath } from "@sealane/records";
import { INSIDE, type Run } from "../interface.ts";
import { entryAt, find, makeRoom, remove } from "./paths.ts";

/** `FolderChanges` as this package works on them. */
export interface Delta {
  removed: RawPath[];
  written: RawPath[];
}

export function deltaOf(changes: FolderChanges | undefined): Delta {
  return { removed: changes?.removed.map(rawOf) ?? [], written: changes?.written.map(rawOf) ?? [] };
}

export function copyEntries(from: string, to: string, paths: RawPath[]): void {
  for (const path of paths) {
    const source = onDisk(from, path);
    if (entryAt(from, path)?.isSymbolicLink()) symlinkSync(readlinkSync(source, "buffer"), makeRoom(to, path));
    else copyFileSync(source, makeRoom(to, path), constants.COPYFILE_FICLONE);
  }
}

export interface Edited {
  /** Paths whose content in the layers must not show. */
  covered: RawPath[];
  /** Paths at which nothing counts as changed. */
  masked: RawPath[];
}

/** Applies a run's prepared changes and masks to `workspace`, which may lie over the `lowers`. */
export function editWorkspace(run: Run, workspace: string, lowers: string[] = []): Edited {
  const { removed, written } = deltaOf(run.prepared);
  for (const path of removed) remove(workspace, path);
  if (run.prepared) copyEntries(run.prepared.root, workspace, written);

  const masks = (run.masks ?? []).map((mask) => rawOf(mask.replace(/\/+$/, "")));
  const emptied = masks.flatMap((mask) => {
    const isGone = removed.some((path) => isWithin(mask, path));
    return showEmpty(mask, workspace, isGone ? [] : lowers) ?? [];
  });
  return { covered: [...removed, ...emptied], masked: [...masks, ...emptied] };
}

/** Returns the path that it covered. A link at the mask, or on the way to it, is taken away. */
function showEmpty(mask: RawPath, workspace: string, lowers: string[]): RawPath | undefined {
  for (const path of [...parentsOf(mask), mask]) {
    const shown = [workspace, ...lowers.toReversed()].map((root) => find(root, path)).find(Boolean);
    if (shown?.isSymbolicLink()) {
      makeRoom(workspace, path);
      return path;
    }
    if (!shown || (path !== mask && !shown.isDirectory())) return undefined;
    if (path !== mask) continue;
    if (shown.isDirectory()) mkdirSync(makeRoom(workspace, path));
    else writeFileSync(makeRoom(workspace, path), path.endsWith(".json") ? "{}" : "");
  }
  return mask;
}

/** Writes the run's files that lie under `inside` into `folder`, which stands for it. */
export function writeFiles(run: Pick<Run, "files">, inside: string, folder: string): void {
  for (const [path, { content, executable }] of Object.entries(run.files ?? {})) {
    if (!isWithin(path, inside)) continue;
    writeFileSync(makeRoom(folder, rawOf(relative(inside, path))), content, { mode: executable ? 0o555 : 0o444 });
  }
}

export type Folders = Record<"workspace" | "home" | "output", string>;

/** Makes the empty host folders that stand for the writable ones inside. */
export function makeFolders(parent: string): Folders {
  const make = (inside: string): string => {
    const folder = join(parent, inside.slice(inside.lastIndexOf("/")));
    mkdirSync(folder, { recursive: true });
    return folder;
  };
  return { workspace: make(INSIDE.workspace), home: make(INSIDE.home), output: make(INSIDE.output) };
}
