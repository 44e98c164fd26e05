import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Capture } from "./folders/capture.ts";
import { checkOut } from "./folders/check-out.ts";
import { unsupported } from "./folders/files.ts";
import { findIgnored, gatherRules, rulesIn } from "./folders/rules.ts";
import { byPath, type Edit, type Entry, Forest } from "./objects/forest.ts";
import { HOST_CONFIG, makeGitFolder } from "./objects/git-folder.ts";
import { ObjectStore } from "./objects/store.ts";
import { applyPatch } from "./patches/apply.ts";
import { makePatch } from "./patches/diff.ts";
import { fitsInTree, folderAt, pathOfText, textOfPath } from "./paths.ts";
import { layoutOf, type Manifest, readManifest } from "./snapshot/build.ts";
import { type ResolvedBase, sourceAt } from "./source/base.ts";
import { objectFolders } from "./source/locate.ts";
import type { TreeChange, TreeEdit, TreeEntry, Trees } from "./trees.ts";

const shown = ({ path, mode, oid }: Entry): TreeEntry => ({ path: textOfPath(path), mode, oid });

/** Opens a snapshot. What is written goes under `scratch`, and nothing needs closing. */
export async function openTrees(snapshot: string, scratch: string): Promise<Trees> {
  const { base, submodules, missing } = readManifest(snapshot);
  const { workspace, gitDir } = layoutOf(snapshot);
  const borrowed = ["", ...submodules.map(([path]) => path)].map((path) => folderAt(workspace, `${path}/.git/objects`));
  return treesOver(new ObjectStore(base.tree, { gitDir, borrowed, scratch }), { base, submodules, missing });
}

/** Trees straight over the source's objects, for work that needs history and no checkout. No config of its is read. */
export async function borrowTrees({ repo, commit, tree }: ResolvedBase, scratch: string): Promise<Trees> {
  const source = sourceAt(repo);
  const gitDir = mkdtempSync(join(scratch, "borrowed-"));
  makeGitFolder(gitDir, commit, HOST_CONFIG);
  const [theirs, ours] = [join(source.common, "shallow"), join(gitDir, "shallow")];
  if (existsSync(theirs)) copyFileSync(theirs, ours);
  else rmSync(ours);
  const objects = new ObjectStore(tree, { gitDir, borrowed: objectFolders(source), scratch });
  return treesOver(objects, { base: { commit, tree }, submodules: [], missing: [] });
}

function treesOver(objects: ObjectStore, { base, submodules, missing }: Omit<Manifest, "watched">): Trees {
  const forest = new Forest(objects);

  const changes = (from: string, to: string): TreeChange[] =>
    forest.compare(from, to).map(({ path, before, after }) => ({
      path: textOfPath(path),
      before: before && shown(before),
      after: after && shown(after),
    }));

  function editOf(edit: TreeEdit): Edit {
    const path = pathOfText(edit.path);
    if ("remove" in edit) return [path];
    if (!fitsInTree(path)) throw unsupported([path], "this is no path inside a repository.");
    return [path, { mode: edit.mode, oid: "content" in edit ? objects.write("blob", edit.content) : edit.oid }];
  }

  function list(tree: string, paths: readonly string[] = [""]): TreeEntry[] {
    const entries = paths.flatMap((text) => {
      const path = pathOfText(text).replace(/\/$/, "");
      const entry = forest.reach(tree, path);
      return entry?.path === path ? forest.leaves(entry) : [];
    });
    const sorted = entries.toSorted(byPath);
    return sorted.filter(({ path }, index) => path !== sorted[index - 1]?.path).map(shown);
  }

  async function ignored(tree: string, texts: readonly string[]): Promise<string[]> {
    const paths = texts.map(pathOfText);
    return [...(await findIgnored(objects, gatherRules(".gitignore", paths, rulesIn(forest, tree)), paths))].map(
      textOfPath,
    );
  }

  return {
    base,
    missing,
    get gitEnv() {
      return objects.env;
    },
    layer: (scratch) => treesOver(objects.layer(scratch), { base, submodules, missing }),
    commit: (text) => objects.write("commit", Buffer.from(text)),
    apply: (tree, patch) => applyPatch(forest, tree, patch),
    edit: async (tree, edits) => forest.edit(tree, edits.map(editOf)),
    changes: async (from, to) => changes(from, to),
    diff: async (from, to) => ({ patch: await makePatch(objects, from, to), changes: changes(from, to) }),
    list: async (tree, paths) => list(tree, paths),
    ignored,
    read: async (oids) => oids.map((oid) => objects.read(oid)),
    capture: (tree, found, started = tree) => new Capture(forest, new Map(submodules), found).over(tree, started),
    checkOut: (from, to, folder) => checkOut(forest, from, to, folder),
  };
}
