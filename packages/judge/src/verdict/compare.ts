import { SEPARATOR, type TestCase } from "../reports/test-case.ts";
import { moduleOf } from "./names.ts";
import { groupsOf, hasPassed, type Tallies, tally } from "./tally.ts";

export interface Failure {
  id: string;
  message: string;
}

/** What the base's runs showed. */
export interface Baseline {
  /** With the hidden tests. */
  tests: TestCase[];
  /** It exited with a failure before it could report any test, as when the tests do not compile. */
  didNotStart: boolean;
  /** It hung or died part of the way. */
  wasCutShort?: boolean;
  /** Without the hidden tests, where there are some and that run was needed. */
  plain?: { tests: TestCase[]; isReplaced(test: TestCase): boolean };
}

export interface Comparison {
  fixed: string[];
  broken: string[];
  /** Tests that ran on the base, or should have, and did not run now. */
  missing: Failure[];
}

/** Whether some of the base's tests could not load, so that its report does not list them all. */
export function isPartial({ tests, didNotStart, wasCutShort }: Baseline): boolean {
  return didNotStart || wasCutShort || tests.some(({ standIn, outcome }) => standIn && outcome === "failed");
}

/** `isEditable` tells the tests of files that the agent was allowed to change, and changed. */
export function compare(baseline: Baseline, tests: TestCase[], isEditable: (test: TestCase) => boolean): Comparison {
  const [before, plain, now] = [tally(baseline.tests), tally(baseline.plain?.tests), tally(tests)];
  const expected = new Map(before);
  if (isPartial(baseline)) {
    for (const [id, each] of plain)
      if (!before.has(id) && !baseline.plain?.isReplaced(each.test)) expected.set(id, each);
  }
  const gone = [...before.values()]
    .map(({ test }) => test)
    .filter((test) => test.outcome === "failed" && !now.has(test.id));
  const unseen = [...now.values()].map(({ test }) => test).filter(({ id }) => !before.has(id));
  const uncovered = baseline.didNotStart ? unseen : uncoveredBy(gone, unseen);

  const passing = uncovered.filter(hasPassed);
  const novel = passing.filter(({ id }) => !plain.get(id)?.passed);
  const repaired = [...now.values()]
    .map(({ test }) => test)
    .filter((test) => hasPassed(test) && before.get(test.id)?.failed);
  // The base could not show whether these ran, so a skip has nothing to excuse it.
  const dodged = baseline.didNotStart
    ? []
    : uncovered.filter((test) => test.outcome === "skipped" && !plain.has(test.id));

  return {
    fixed: [...repaired, ...(novel.length > 0 ? novel : passing)]
      .filter((test) => !isEditable(test))
      .map(({ id }) => id),
    broken: [...now]
      .filter(([id, { failed }]) => expected.get(id)?.passed && failed > (expected.get(id)?.failed ?? 0))
      .map(([id]) => id),
    missing: [
      ...notRun(expected, now),
      ...neverLoaded(gone, tests, unseen),
      ...dodged.filter(({ id }) => !expected.has(id)),
    ]
      .filter((test) => !isEditable(test))
      .map(({ id }) => ({ id, message: absenceOf(now.get(id)?.skipped ? now.get(id)?.test : undefined) })),
  };
}

/** The base's tests that pass for the judge, and that the agent's own versions skip or delete. It may rename them. */
export function droppedTests(
  original: readonly TestCase[],
  judged: readonly TestCase[],
  own: readonly TestCase[],
): Failure[] {
  const [before, now] = [tally(original.filter(({ outcome }) => outcome !== "skipped")), tally(own)];
  const due = [...tally(judged.filter(hasPassed)).keys()].filter((id) => before.has(id) && !now.get(id)?.failed);
  const skipped = due.filter((id) => now.get(id)?.passed === 0);
  const gone = due.filter((id) => !now.has(id));
  const arrived = own.filter((test) => hasPassed(test) && !before.has(test.id));
  return [...skipped, ...(gone.length > arrived.length ? gone : [])].map((id) => ({
    id,
    message: absenceOf(now.get(id)?.test),
  }));
}

export function absenceOf(skipped: TestCase | undefined): string {
  if (!skipped) return "It is not in the report.";
  return `It was skipped or expected to fail${skipped.message && `: ${skipped.message}`}`;
}

/** The tests that have appeared in place of failures to load. Where ids do not tell which, all the new ones. */
function uncoveredBy(gone: TestCase[], unseen: TestCase[]): TestCase[] {
  if (gone.length === 0) return [];
  const ids = new Set(gone.map(({ id }) => id));
  const beneath = unseen.filter((test) => containersOf(test).some((id) => ids.has(id)));
  return beneath.length > 0 || !gone.some(({ standIn }) => standIn) ? beneath : unseen;
}

/** Files, modules and packages that failed to load on the base, and now show no test at all. */
function neverLoaded(gone: TestCase[], tests: TestCase[], unseen: TestCase[]): TestCase[] {
  const standIns = gone.filter(({ standIn }) => standIn);
  const containers = new Set(standIns.length > 0 ? tests.flatMap(containersOf) : []);
  return standIns.filter(({ id, scope, name, file }) => {
    if (name.endsWith(" failed]")) return !containers.has(scope.join(SEPARATOR));
    // What is left with a scope or a space is a hook, which leaves no record once it works.
    return scope.length === 0 && !name.includes(" ") && !containers.has(id) && !(file && unseen.length > 0);
  });
}

/** A test's suites, and the Python module of its class. */
function containersOf(test: TestCase): string[] {
  return groupsOf(test).flatMap((group) => [group, moduleOf(group)]);
}

function notRun(expected: Tallies, now: Tallies): TestCase[] {
  const groups = new Set([...now.values()].flatMap(({ test }) => (test.outcome === "skipped" ? [] : groupsOf(test))));
  const lacking = [...expected.values()].filter(({ test, passed, failed }) => {
    const found = now.get(test.id);
    if (test.standIn) return failed > 0 && found?.test.outcome === "skipped";
    if (found) return found.passed + found.failed < passed + failed;
    // A test that failed early may now have subtests, and unittest lists a subtest only while it fails.
    const parent = [...test.scope, test.name.replace(/^(\w+) [[(].*/s, "$1")].join(SEPARATOR);
    return passed + failed > 0 && !(passed === 0 && (groups.has(test.id) || now.get(parent)?.passed));
  });
  return lacking.map(({ test }) => test);
}
