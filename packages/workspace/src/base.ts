import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { type FolderChanges, SealaneError } from "@sealane/records";
import { buildSnapshot, lateArrivals, type Trees } from "@sealane/repo";
import type { JobContext } from "@sealane/store";

/** A job's base commit, ready to run on. */
export interface Base {
  context: JobContext;
  snapshot: string;
  trees: Trees;
}

/** The cached checkout of the job's base. */
export async function snapshotOf({ job, state, signal }: JobContext): Promise<string> {
  const { repo, base: commit, base_tree: tree } = job;
  const build = (folder: string): Promise<void> => {
    if (existsSync(repo)) return buildSnapshot({ repo, commit, tree }, folder);
    throw new SealaneError(
      "repo_missing",
      `The repository ${repo} is gone, and the cache has no snapshot of ${commit}. Put a clone with that commit back at that path.`,
    );
  };
  // Two clones of one commit may differ in the submodules and LFS files that they can fill.
  const newest = async (arrived: unknown[]): Promise<string> => {
    const snapshot = await state.cache.folder({ kind: "snapshot", inputs: { repo, commit, arrived } }, build, signal);
    const more = lateArrivals(snapshot);
    return more.length === 0 ? snapshot : newest([...arrived, ...more]);
  };
  return newest([]);
}

/** What turns the snapshot into a checkout of `tree`. */
export async function prepare({ trees }: Base, tree: string, parent: string): Promise<FolderChanges | undefined> {
  return tree === trees.base.tree ? undefined : trees.checkOut(trees.base.tree, tree, newFolder(parent, "tree"));
}

export function newFolder(parent: string, name: string): string {
  const folder = join(parent, name);
  mkdirSync(folder);
  return folder;
}
