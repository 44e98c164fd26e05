import { parentsOf, pathMatcher, pathOrFolderMatcher, type PinnedVerify } from "@sealane/records";
import { foldersAbove, type TreeChange, type TreeEdit, type TreeEntry } from "@sealane/repo";
import { isFile, textOf } from "./entries.ts";
import { buildsTests, isBuiltByName } from "./kinds.ts";
import { buildMergeFor } from "./mixed/build/choose.ts";
import { projectOf, type ProjectSigns } from "./mixed/build/project.ts";
import { mergeFor } from "./mixed/choose.ts";
import type { Merge } from "./mixed/merge.ts";
import { PlantedFiles, type PlantedSigns } from "./planted.ts";
import { checkersOf, isCheckerConfig, isRunnerConfig } from "./runner-files.ts";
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
  /** The build files that the patch changes. */
  buildFiles: Set<string>;
  /** Put back all of each build file that `edits` make from two versions. */
  wholeBuildFiles: TreeEdit[];
}

interface PlanInput extends TestSigns, ProjectSigns, PlantedSigns {
  trees: PlantedSigns["trees"];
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
  const isReached = pathOrFolderMatcher([...reach.fileGlobs]);
  const project = projectOf(input);
  const planted = new PlantedFiles(input, project);
  const hiddenAt = new Map(hidden.map((change) => [change.path, change]));
  const hiddenFolders = foldersAbove(hidden.flatMap(({ path, after }) => (after ? [path] : [])));
  const plan: Plan = {
    edits: [],
    restored: [],
    added: [],
    kept: [],
    edited: [],
    buildFiles: new Set(),
    wholeBuildFiles: [],
  };

  for (const change of changes) {
    const { path, before, after } = change;
    const cover = hiddenAt.get(path);
    const judge = cover ? cover.after : before;
    const isPlanted = !before && after !== undefined && (await planted.has(after));
    const isWhole = isProtected(path) || isRunnerConfig(path) || isCheckerConfig(path, checkers) || isPlanted;
    const isTest = await holdsTests(change);
    const mayBeSplit = !isWhole && (!isTest || !judge || buildsTests(path));
    const buildMerge = mayBeSplit && judge ? await buildMergeFor(path, reach, project) : undefined;
    const merge = buildMerge ?? (mayBeSplit ? mergeFor(path, !judge, reach, checkers) : undefined);
    if (buildMerge) plan.buildFiles.add(path);
    const isInTheWay = hiddenFolders.has(path) || parentsOf(path).some((folder) => hiddenAt.get(folder)?.after);

    if (isInTheWay && after) plan.restored.push(path);
    else if (isEditable(path) && !cover) plan.edited.push(change);
    else if (merge) await restorePart(plan, { ...change, merge, judge }, trees);
    else if (cover || isWhole || reach.files.has(path) || isReached(path) || (isTest && before))
      restore(plan, change, judge);
    else if (isTest && (isBuiltByName(path) || reach.operands.has(path) || reach.builds.needs(path)))
      plan.kept.push(change);
    else if (isTest) plan.added.push(path);
  }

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

async function restorePart(plan: Plan, file: Mixed, trees: PlanInput["trees"]): Promise<void> {
  const { path, before, judge, after, merge } = file;
  const [base = "", judges = "", agent = ""] = await Promise.all(
    [before, judge, after].map((entry) => textOf(trees, entry)),
  );
  const attempt = async (judgeText: string): Promise<string | undefined> => {
    try {
      return await merge({ base, judge: judgeText, agent });
    } catch {
      // What cannot be read cannot be split, so it comes back whole.
      return undefined;
    }
  };
  const merged = [judge, after].every((entry) => !entry || isFile(entry)) ? await attempt(judges) : undefined;
  if (merged === agent && (after || before === judge)) return;
  if (merged === undefined || merged === judges || !after) return restore(plan, file, judge);
  const isBuildFile = plan.buildFiles.has(path);
  // Hidden tests that merely stand beside the agent's code take nothing from it.
  if (isBuildFile || before === judge || (await attempt(base)) !== agent) plan.restored.push(path);
  plan.edits.push({ path, mode: after.mode, content: Buffer.from(merged) });
  if (isBuildFile) plan.wholeBuildFiles.push(editTo(path, judge));
}
