import { bytesOf, type FolderChanges, parentsOf } from "@sealane/records";
import { runGit } from "../git.ts";
import type { Forest } from "../objects/forest.ts";
import { MODE } from "../objects/format.ts";
import { Workbench } from "../objects/workbench.ts";
import { foldersAbove, joinWithNul } from "../paths.ts";
import { placeFile, unsupported } from "./files.ts";
import { gatherRules, mentions, rulesIn } from "./rules.ts";

/** Attributes that can make a checked-out file differ from its blob. */
const CONVERTS = /eol=crlf|\bident\b|working-tree-encoding/;

/** Writes the files that `git checkout` would write to get from one tree to the other. */
export async function checkOut(forest: Forest, from: string, to: string, root: string): Promise<FolderChanges> {
  const { objects } = forest;
  const differences = forest.compare(from, to);
  const entries = differences.flatMap(({ after }) => after ?? []);
  const moved = entries.filter(({ mode }) => mode === MODE.submodule).map(({ path }) => path);
  if (moved.length > 0) {
    throw unsupported(
      moved,
      "a submodule that a patch adds or moves to another commit cannot be filled. Commit that to the base.",
    );
  }

  const written = entries.map(({ path }) => path);
  const attributes = gatherRules(".gitattributes", written, rulesIn(forest, to));
  if (mentions(attributes, CONVERTS)) {
    const indexed = [...new Set([...written, ...attributes.keys()])].map((path) => forest.leaf(to, path)!);
    const { options } = new Workbench(objects, indexed, root);
    await runGit(["checkout-index", "-z", "--stdin"], { ...options, input: joinWithNul(written) });
  } else {
    for (const { path, mode, oid } of entries) placeFile(root, path, { mode, content: objects.read(oid) });
  }

  // A folder goes with its last file, since even an empty one can be imported or listed.
  const gone = differences
    .filter(({ before, after }) => before && (!after || before.mode === MODE.submodule))
    .map(({ path }) => path);
  const emptied = new Set(
    [...foldersAbove(gone)].filter((folder) => folder && forest.reach(to, folder)?.mode !== MODE.folder),
  );
  const topmost = [...gone, ...emptied].filter((path) => !parentsOf(path).some((folder) => emptied.has(folder)));
  return { root, removed: topmost.map(bytesOf), written: written.map(bytesOf) };
}
