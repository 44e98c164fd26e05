import { listSome } from "@sealane/records";
import { type Captured, MODE, type TreeChange, type TreeEdit, type Trees } from "@sealane/repo";
import type { Assignment, Work } from "../work.ts";
import { type Secrets, secretsOf } from "./secrets.ts";
import { somePaths } from "./some-paths.ts";

interface Leak {
  path: string;
  names: string[];
  repair: TreeEdit;
}

/** Stores a tree as a patch from the base. A secret in it fails the job and is taken out, so the state never holds one. */
export async function keepChange({ job, state, workspace: { trees } }: Assignment, captured: Captured): Promise<Work> {
  const secrets = secretsOf(job);
  const leaks = secrets.values.length > 0 ? await findLeaks(trees, captured.tree, secrets) : [];
  const repairs = leaks.map(({ repair }) => repair);
  const tree = leaks.length > 0 ? await trees.edit(captured.tree, repairs) : captured.tree;
  const { patch, changes } = await trees.diff(job.base_tree, tree);
  const fields = {
    files_changed: changes.map(({ path }) => path),
    ignored: somePaths(captured.ignored.map(secrets.hide)),
    keys_searched: secrets.names.length > 0 ? secrets.names : undefined,
    tree,
    patch: state.objects.put(patch),
  };
  if (leaks.length === 0) return { fields };

  const names = [...new Set(leaks.flatMap((leak) => leak.names))];
  const message =
    `The value of ${listSome(names)} is in ${listSome(leaks.map(({ path }) => secrets.hide(path)))}. ` +
    "It was taken out of the stored patch. If it is no secret, set it in sandbox.env instead.";
  return { fields, problem: { code: "secret_leaked", message } };
}

// In the files and not in the patch, where binary content is compressed.
async function findLeaks(trees: Trees, tree: string, secrets: Secrets): Promise<Leak[]> {
  const leaks: Leak[] = [];
  const changes = (await trees.changes(trees.base.tree, tree)).filter(
    ({ after }) => after && after.mode !== MODE.submodule,
  );
  const contents = await trees.read(changes.map(({ after }) => after?.oid ?? ""));
  for (const [index, change] of changes.entries()) {
    const leak = await leakIn(change, contents[index] ?? Buffer.alloc(0), trees, secrets);
    if (leak) leaks.push(leak);
  }
  return leaks;
}

async function leakIn(
  { path, before, after }: TreeChange,
  content: Buffer,
  trees: Trees,
  { find, blank }: Secrets,
): Promise<Leak | undefined> {
  const undo = before ?? { path, remove: true as const };
  const inPath = before ? [] : find(Buffer.from(path));
  if (inPath.length > 0) return { path, names: inPath, repair: undo };

  const found = find(content);
  if (found.length === 0 || !after) return undefined;
  // What the base's file holds already is not the agent's doing.
  const known = before && before.mode !== MODE.submodule ? (await trees.read([before.oid])).flatMap(find) : [];
  const names = found.filter((name) => !known.includes(name));
  if (names.length === 0) return undefined;

  // A value that is wrapped or spaced out cannot be blanked, so its file goes back to what it was.
  const blanked = blank(content);
  return { path, names, repair: find(blanked).length > 0 ? undo : { path, mode: after.mode, content: blanked } };
}
