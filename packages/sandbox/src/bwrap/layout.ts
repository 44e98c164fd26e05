import { mkdirSync, readdirSync } from "node:fs";
import { byTimes, compareListings, copyLayers, listWorkspace, lowersOf } from "../folders/copy.ts";
import { editWorkspace, makeFolders, writeFiles } from "../folders/edit.ts";
import type { Layout } from "../folders/finished.ts";
import { cover, readUpper, uncover } from "../folders/overlay.ts";
import { INSIDE, type Run } from "../interface.ts";
import { GIT_FOR_OVERLAYS } from "./git-mv.ts";

/** A layout, with the bubblewrap arguments that mount its workspace and HOME. */
export type MountedLayout = Layout & { args: string[] } & Pick<Run, "files">;

export async function layOutOverlay(run: Run, parent: string): Promise<MountedLayout> {
  const folders = makeFolders(parent);
  const lowers = lowersOf(run, "workspace");
  const { covered, masked } = editWorkspace(run, folders.workspace, lowers);
  await cover(folders.workspace, covered, parent);
  writeFiles(run, INSIDE.home, folders.home);

  const mount = (sources: string[], upper: string, inside: string): string[] => {
    if (sources.length === 0) return ["--bind", upper, inside];
    mkdirSync(`${upper}.work`);
    return [...sources.flatMap((source) => ["--overlay-src", source]), "--overlay", upper, `${upper}.work`, inside];
  };
  const homes = lowersOf(run, "home").filter((home) => readdirSync(home).length > 0);
  return {
    ...folders,
    masked,
    args: [...mount(lowers, folders.workspace, INSIDE.workspace), ...mount(homes, folders.home, INSIDE.home)],
    files: run.wants === "changes" ? GIT_FOR_OVERLAYS : undefined,
    delta: () => readUpper(folders.workspace, lowers),
    uncover: (paths) => uncover(folders.workspace, paths),
  };
}

export async function layOutCopy(run: Run, parent: string): Promise<MountedLayout> {
  const folders = makeFolders(parent);
  await copyLayers(run, folders);
  const before = listWorkspace(folders.workspace, byTimes);
  const { masked } = editWorkspace(run, folders.workspace);
  writeFiles(run, INSIDE.home, folders.home);
  return {
    ...folders,
    masked,
    args: ["--bind", folders.workspace, INSIDE.workspace, "--bind", folders.home, INSIDE.home],
    delta: async () => compareListings(before, listWorkspace(folders.workspace, byTimes)),
  };
}
