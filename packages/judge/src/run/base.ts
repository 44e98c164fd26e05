import { problemOf, SealaneError } from "@sealane/records";
import type { Script, TreeChange } from "@sealane/repo";
import memoize from "memoize";
import { readerOf, textFilesOf } from "../files/entries.ts";
import { CMAKE_FILE } from "../files/mixed/build/project.ts";
import { testsIn } from "../files/owners.ts";
import { testScriptOf } from "../files/reach/cmake-tests.ts";
import { type Reach, reachOf } from "../files/reach/reach.ts";
import type { TestCase } from "../reports/test-case.ts";
import { type Baseline, isPartial } from "../verdict/compare.ts";
import { namedTests } from "../verdict/verdict.ts";
import type { Bench, TestRun } from "./bench.ts";

/** The base with the hidden tests on it: all that the judge knows before it sees a patch. */
export interface Base {
  tree: string;
  hidden: TreeChange[];
  reach: Reach;
  /** Whether the verdict must rest on a report. `wrote` says that the run at hand left one. */
  needsReport(wrote: boolean): Promise<boolean>;
  run(): Promise<TestRun>;
  /** What it reports without the hidden tests. */
  plainTests(): Promise<TestCase[]>;
  baseline(): Promise<Baseline>;
}

export async function openBase(bench: Bench): Promise<Base> {
  const { verify, base_tree } = bench.context.job;
  const command = verify.command ?? "";
  const tree = await withHiddenTests(bench);
  const hidden = tree === base_tree ? [] : await bench.workspace.trees.changes(base_tree, tree);
  const reach = await reachOf(command, readerOf(bench.workspace.trees, tree), () => cmakeTestsOf(bench, tree));
  const run = memoize(() => bench.runOnce("base", tree));
  const plainRun = tree === base_tree ? run : memoize(() => bench.runOnce("plain_base", base_tree));
  const plainTests = async (): Promise<TestCase[]> => (await plainRun()).report?.tests ?? [];
  const asksForReport = /\$\{?REPORT\b/.test(command) || namedTests(verify).length > 0;
  return {
    tree,
    hidden,
    reach,
    run,
    plainTests,
    // A script may use a variable of that name for something else, so the base shows whether it writes one.
    needsReport: async (wrote) => wrote || asksForReport || (reach.mayReport && (await run()).report !== undefined),
    baseline: memoize(async () => baselineOf(bench, await run(), { hidden, plainTests })),
  };
}

function cmakeTestsOf(bench: Bench, tree: string): Promise<Script[]> {
  return bench.surveyOf(tree)({ kind: "cmake-tests" }, async (files) => {
    const lists = await textFilesOf(
      bench.workspace.trees,
      files.filter(({ path }) => CMAKE_FILE.test(path)),
    );
    return lists.map(testScriptOf).filter(({ text }) => text);
  });
}

async function withHiddenTests({ context: { job, state }, workspace }: Bench): Promise<string> {
  if (!job.verify.test_patch) return job.base_tree;
  try {
    return await workspace.trees.apply(job.base_tree, state.objects.get(job.verify.test_patch));
  } catch (error) {
    const { code, message } = problemOf(error);
    if (code !== "patch_rejected" && code !== "unsupported_change") throw error;
    throw new SealaneError("test_patch_rejected", `verify.test_patch must be a diff against the base. ${message}`);
  }
}

async function baselineOf(
  bench: Bench,
  { report, stopped, exitCode }: TestRun,
  { hidden, plainTests }: Pick<Base, "hidden" | "plainTests">,
): Promise<Baseline> {
  const { verify } = bench.context.job;
  const tests = report?.tests ?? [];
  const baseline = {
    tests,
    // An empty report, with no hidden tests to blame, says only that the base has no tests yet.
    didNotStart: tests.length === 0 && !stopped && exitCode !== 0 && (!report || hidden.length > 0),
    wasCutShort: Boolean(stopped ?? report?.incomplete),
  };
  const hasUse =
    namedTests(verify).length === 0 ? verify.allow_failing === "base" || isPartial(baseline) : baseline.didNotStart;
  if (hidden.length === 0 || !hasUse) return baseline;
  const isReplaced = await testsIn(bench.workspace.trees, hidden);
  return { ...baseline, plain: { tests: await plainTests(), isReplaced } };
}
