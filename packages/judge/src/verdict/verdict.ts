import type { PinnedVerify, Problem } from "@sealane/records";
import type { Report, TestCase } from "../reports/test-case.ts";
import { absenceOf, type Baseline, compare, type Comparison, droppedTests, type Failure } from "./compare.ts";
import { testFinder, testMatcher } from "./names.ts";
import { about, incomplete, noReport, noTests, unexplainedExit } from "./problems.ts";
import { type Tallies, tally } from "./tally.ts";

type Rules = Pick<PinnedVerify, "fail_to_pass" | "pass_to_pass" | "allow_failing">;

export interface Trial {
  rules: Rules;
  exitCode: number | null;
  report: Report | undefined;
  baseline: Baseline;
}

interface JudgedTrial extends Trial {
  isEditable(test: TestCase): boolean;
  /** Tests that should have run, beyond those that the base reports. */
  unheard: Failure[];
}

export interface Verdict extends Comparison {
  problem?: Problem | undefined;
  /** What counts against the run. */
  failures: Failure[];
  /** Failures that the base has too, allowed or not. */
  inherited: string[];
}

export const NOTHING_FOUND = { fixed: [], broken: [], missing: [], failures: [], inherited: [] } satisfies Verdict;

const LIST_AS_EDITABLE = "If the patch is meant to do that, list the file in verify.editable.";

export function namedTests(rules: Rules): string[] {
  return [...new Set([...rules.fail_to_pass, ...rules.pass_to_pass])];
}

/** The verdict on a run of the judge's tests. */
export function judgeReport(trial: JudgedTrial): Verdict {
  const { rules, report, baseline, isEditable } = trial;
  if (!report) return { ...NOTHING_FOUND, problem: noReport(trial.exitCode) };
  const comparison = compare(baseline, report.tests, isEditable);
  const { failed, isInherited, isAllowed, isExcused } = sortFailures(trial, report.tests);
  const inherited = failed.filter(isInherited).map(({ id }) => id);

  if (namedTests(rules).length > 0) {
    const { failures, missing } = checkNamed(trial, report.tests, comparison.missing);
    const problem =
      about("tests_failed", failures, "failed") ??
      incomplete(report) ??
      about("tests_missing", missing, "did not run", "Every test in fail_to_pass and pass_to_pass must pass.") ??
      unexplainedExit(trial.exitCode, failed);
    return { ...comparison, missing, inherited, failures: [...failures, ...missing], problem };
  }

  const faults = failed.filter((test) => !isAllowed(test));
  const novel = faults.filter((test) => !isInherited(test));
  const old = faults.filter(isInherited);
  const missing = [...comparison.missing, ...trial.unheard].filter(({ id }) => !isExcused(id));
  const problem =
    about("tests_failed", novel, "failed") ??
    incomplete(report) ??
    about(
      "inherited_failures",
      old,
      "failed, as on the base",
      "If that is not the job's to fix, set verify.allow_failing.",
    ) ??
    about("tests_missing", missing, "did not run", comparison.missing.length > 0 ? LIST_AS_EDITABLE : "") ??
    noTests(report) ??
    unexplainedExit(trial.exitCode, failed);
  return { ...comparison, missing, inherited, failures: [...novel, ...old, ...missing], problem };
}

/** The verdict on the agent's own versions of the tests. `original` is what the base reports, with no hidden test. */
export function judgeOwnReport(trial: Trial, judged: readonly TestCase[], original: readonly TestCase[] = []): Verdict {
  const { rules, report, baseline } = trial;
  if (!report) return { ...NOTHING_FOUND, problem: noReport(trial.exitCode) };
  const { failed, isAllowed, isExcused } = sortFailures(trial, report.tests);
  const names = namedTests(rules);
  const named = new Set(names.length > 0 ? names.flatMap(testFinder(report.tests)) : []);
  const known = [tally(judged), tally(baseline.tests)];
  const isBesideTheLists = (test: TestCase): boolean =>
    names.length > 0 && !named.has(test) && known.some((tallies) => tallies.get(test.id)?.failed);
  // The judge's run passed, so its failures are tolerated ones, and stay so in another file or suite.
  const present = tally(report.tests);
  const moved = new Set(
    judged.filter(({ id, outcome }) => outcome === "failed" && !present.has(id)).map(({ name }) => name),
  );
  const isMoved = ({ id, name }: TestCase): boolean => !known[0]?.has(id) && moved.delete(name);
  const failures = failed.filter((test) => !isAllowed(test) && !isBesideTheLists(test) && !isMoved(test));
  const counted = names.length > 0 ? names.flatMap(testFinder(judged)) : judged;
  const dropped = droppedTests(original, counted, report.tests).filter(({ id }) => !isExcused(id));
  const problem =
    about("tests_failed", failures, "failed") ??
    incomplete(report) ??
    about("tests_missing", dropped, "did not run", LIST_AS_EDITABLE) ??
    noTests(report) ??
    unexplainedExit(trial.exitCode, failed);
  return { ...NOTHING_FOUND, failures: [...failures, ...dropped], problem };
}

export function judgeExitCode(exitCode: number | null): Verdict {
  if (exitCode === 0) return NOTHING_FOUND;
  return {
    ...NOTHING_FOUND,
    problem: { code: "tests_failed", message: `The command exited with status ${exitCode}.` },
  };
}

interface SortedFailures {
  failed: TestCase[];
  isInherited(test: TestCase): boolean;
  isAllowed(test: TestCase): boolean;
  isExcused(id: string): boolean;
}

function sortFailures({ rules: { allow_failing }, baseline }: Trial, tests: TestCase[]): SortedFailures {
  const now = tally(tests);
  const failsIn = (before: Tallies) => (test: TestCase) =>
    (before.get(test.id)?.failed ?? 0) >= (now.get(test.id)?.failed ?? 1);
  const isListed = testMatcher(allow_failing === "base" ? [] : allow_failing);
  const before = tally(baseline.tests);
  return {
    failed: [...now.values()].filter(({ failed }) => failed > 0).map(({ test }) => test),
    isInherited: failsIn(before),
    // Hidden tests fail on the base by design, so "base" means the base without them.
    isAllowed: allow_failing === "base" ? failsIn(baseline.plain ? tally(baseline.plain.tests) : before) : isListed,
    isExcused: (id) => [now.get(id), before.get(id)].some((found) => found && isListed(found.test)),
  };
}

/** `absent` are the base's tests that did not run now. */
function checkNamed(
  { rules, baseline }: Trial,
  tests: TestCase[],
  absent: Failure[],
): { failures: Failure[]; missing: Failure[] } {
  const find = testFinder(tests);
  const findOnBase = testFinder(absent.length > 0 ? baseline.tests : []);
  const absentById = new Map(absent.map((each) => [each.id, each]));
  const result = { failures: [] as Failure[], missing: [] as Failure[] };
  for (const id of namedTests(rules)) {
    const found = find(id);
    const failed = found.find(({ outcome }) => outcome === "failed");
    const skipped = found.find(({ outcome }) => outcome === "skipped");
    if (failed) result.failures.push({ id, message: failed.message });
    else if (skipped || found.length === 0) result.missing.push({ id, message: absenceOf(skipped) });
    else {
      // A file or a class stands for several tests. A fix may rename them, but a run that ends early reports fewer.
      const expected = [...tally(findOnBase(id)).keys()];
      if (tally(found).size < expected.length)
        result.missing = result.missing.concat(expected.flatMap((each) => absentById.get(each) ?? []));
    }
  }
  // A file that did not load is the likely reason for an absence.
  const unloaded =
    result.missing.length > 0 ? tests.filter(({ standIn, outcome }) => standIn && outcome === "failed") : [];
  return { ...result, failures: [...result.failures, ...unloaded] };
}
