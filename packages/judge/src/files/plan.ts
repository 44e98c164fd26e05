import { pathMatcher, pathOrFolderMatcher, type PinnedVerify } from "@sealane/records";
import { foldersAbove, MODE, type TreeChange, type TreeEdit, type TreeEntry } from "@sealane/repo";
import { checkersOf, isBuiltByName, isCheckerConfig, isRunnerConfig, shadowsRunner } from "./kinds.ts";
import { mergeFor } from "./mixed/choose.ts";
import type { Merge, Versions } from "./mixed/manifests.ts";
import { isFile } from "./owners.ts";
import { testTeller, type TestSigns } from "./tests.ts";

/** How the tree that is judged differs from the agent's. */
export interface Plan {
  /** Put back the judge's files, and lay the hidden tests on top. */
  edits: TreeEdit[];
  /** Paths at which the agent's version is not the one judged. */
  restored: string[];
  /** New test files. The base's tests must pass without them, since they could rig the process that they share. */
  added: string[];
  /** New test files that the run cannot do without. Their tests are the agent's own, and show no fix. */
  kept: TreeChange[];
  /** Changes under `editable`. */
  edited: TreeChange[];
}

export interface PlanInput extends TestSigns {
  verify: Pick<PinnedVerify, "protected" | "editable">;
  /** From the base to the agent's tree, and to the base with the hidden tests. */
  changes: TreeChange[];
  hidden: TreeChange[];
}

interface Mixed extends TreeChange {
  merge: Merge;
  judge: TreeEntry | undefined;
}

export async function planFiles(input: PlanInput): Promise<Plan> {
  const { trees, verify, reach, changes, hidden } = input;
  const [isEditable, isProtected] = [pathMatcher(verify.editable), pathOrFolderMatcher(verify.protected)];
  const [holdsTests, checkers] = [testTeller(input), checkersOf(reach)];
  const hiddenAt = new Map(hidden.map((change) => [change.path, change]));
  const hiddenFolders = foldersAbove(hidden.flatMap(({ path, after }) => (after ? [path] : [])));
  const plan: Plan = { edits: [], restored: [], added: [], kept: [], edited: [] };
  const mixed: Mixed[] = [];

  for (const change of changes) {
    const { path, before, after } = change;
    const cover = hiddenAt.get(path);
    const judge = cover ? cover.after : before;
    const isSwapped = !before && shadowsRunner(path, after?.mode === MODE.link);
    const isWhole = isProtected(path) || isRunnerConfig(path) || isCheckerConfig(path, checkers) || isSwapped;
    const merge = isWhole ? undefined : mergeFor(path, !judge, reach, checkers);
    const isTest = await holdsTests(change);
    const isInTheWay =
      hiddenFolders.has(path) || [...foldersAbove([path])].some((folder) => hiddenAt.get(folder)?.after);

    if (isInTheWay && after) plan.restored.push(path);
    else if (isEditable(path) && !cover) plan.edited.push(change);
    else if (merge && !(isTest && judge)) mixed.push({ ...change, merge, judge });
    else if (cover || isWhole || reach.files.has(path) || (isTest && before)) restore(plan, change, judge);
    else if (isTest && (isBuiltByName(path) || reach.operands.has(path))) plan.kept.push(change);
    else if (isTest) plan.added.push(path);
  }
  await mergeAll(plan, mixed, trees);

  const changed = new Set(changes.map(({ path }) => path));
  for (const { path, after } of hidden) if (!changed.has(path)) plan.edits.push(editTo(path, after));
  // Removals first, so that none takes away what another edit has put beneath it.
  plan.edits.sort((one, other) => Number("remove" in other) - Number("remove" in one));
  plan.restored.sort();
  return plan;
}

export function editTo(path: string, entry: TreeEntry | undefined): TreeEdit {
  return entry ?? { path, remove: true };
}

function restore(plan: Plan, { path, after }: TreeChange, judge: TreeEntry | undefined): void {
  if (after?.oid === judge?.oid && after?.mode === judge?.mode) return;
  plan.restored.push(path);
  plan.edits.push(editTo(path, judge));
}

async function mergeAll(plan: Plan, files: Mixed[], trees: PlanInput["trees"]): Promise<void> {
  const oids = [
    ...new Set(
      files.flatMap(({ before, judge, after }) => [before, judge, after].filter(isFile).map(({ oid }) => oid)),
    ),
  ];
  const contents = oids.length > 0 ? await trees.read(oids) : [];
  const texts = new Map(oids.map((oid, at) => [oid, new TextDecoder().decode(contents[at])]));
  const textOf = (entry: TreeEntry | undefined): string => texts.get(entry?.oid ?? "") ?? "";

  for (const file of files) {
    const { path, before, judge, after, merge } = file;
    const versions = { base: textOf(before), judge: textOf(judge), agent: textOf(after) };
    const isReadable = [judge, after].every((entry) => !entry || isFile(entry));
    // What cannot be read cannot be split, so it comes back whole.
    const attempt = (each: Versions): Promise<string | undefined> => (async () => merge(each))().catch(() => undefined);
    const merged = isReadable ? await attempt(versions) : undefined;
    if (merged === versions.agent && (after || before === judge)) continue;
    if (merged === undefined || merged === versions.judge || !after) restore(plan, file, judge);
    else {
      // Hidden tests that merely stand beside the agent's code take nothing from it.
      const isUntouched = before !== judge && (await attempt({ ...versions, judge: versions.base })) === versions.agent;
      if (!isUntouched) plan.restored.push(path);
      plan.edits.push({ path, mode: after.mode, content: Buffer.from(merged) });
    }
  }
}
