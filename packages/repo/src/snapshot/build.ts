import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RawPath } from "@sealane/records";
import { HOST_CONFIG, makeGitFolder } from "../objects/git-folder.ts";
import { childOf, folderAt, textOfPath } from "../paths.ts";
import { type ResolvedBase, sourceAt } from "../source/base.ts";
import type { Source } from "../source/locate.ts";
import type { Missing } from "../trees.ts";
import { makeCheckout } from "./checkout.ts";
import { findSubmodules } from "./submodules.ts";
import { type Wanted, watch, type Watched } from "./watch.ts";

export interface Manifest {
  base: { commit: string; tree: string };
  /** The path and tree of each submodule that was filled, at any depth. */
  submodules: [path: RawPath, tree: string][];
  missing: Missing[];
  watched: Watched[];
}

export const layoutOf = (snapshot: string): Record<"workspace" | "gitDir" | "manifest", string> => ({
  workspace: join(snapshot, "workspace"),
  gitDir: join(snapshot, "host.git"),
  manifest: join(snapshot, "manifest.json"),
});

/** Fills `folder/workspace` with a checkout whose repository has the base commit and nothing else. */
export async function buildSnapshot({ repo, commit, tree }: ResolvedBase, folder: string): Promise<void> {
  const layout = layoutOf(folder);
  const manifest: Manifest = { base: { commit, tree }, submodules: [], missing: [], watched: [] };

  async function fill(source: Source, wanted: string, at: RawPath): Promise<void> {
    const checkout = await makeCheckout(source, wanted, folderAt(layout.workspace, at));
    const report = (kind: Missing["kind"], { path, places }: Wanted): void => {
      manifest.missing.push({ kind, path: textOfPath(childOf(at, path)) });
      manifest.watched.push(...places.map(watch));
    };
    for (const file of checkout.missingLfs) report("lfs", file);
    for (const { path, oid, found, places } of await findSubmodules(source, checkout)) {
      if (!found) report("submodule", { path, places });
      else {
        manifest.submodules.push([childOf(at, path), found.tree]);
        await fill(found.source, oid, childOf(at, path));
      }
    }
  }

  await fill(sourceAt(repo), commit, "");
  makeGitFolder(layout.gitDir, commit, HOST_CONFIG);
  writeFileSync(layout.manifest, JSON.stringify(manifest));
}

export function readManifest(snapshot: string): Manifest {
  return JSON.parse(readFileSync(layoutOf(snapshot).manifest, "utf8")) as Manifest;
}

/** Empty unless the source may since have gained what this snapshot is missing. Then it is part of a new one's key. */
export function lateArrivals(snapshot: string): Watched[] {
  return readManifest(snapshot).watched.flatMap(([place, then]) => {
    const now = watch(place);
    return now[1] === then || now[1] === 0 ? [] : [now];
  });
}
