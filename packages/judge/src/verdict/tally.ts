import { type Outcome, SEPARATOR, type TestCase } from "../reports/test-case.ts";

type Counts = Record<Outcome, number>;

/** Every occurrence of one id. `test` is the worst of them. */
type Tally = Counts & { test: TestCase };

export type Tallies = Map<string, Tally>;

const SEVERITY = { passed: 0, skipped: 1, failed: 2 };

export function tally(tests: readonly TestCase[] = []): Tallies {
  const tallies: Tallies = new Map();
  for (const test of tests) {
    const found = tallies.get(test.id) ?? { passed: 0, failed: 0, skipped: 0, test };
    found[test.outcome] += 1;
    if (SEVERITY[test.outcome] > SEVERITY[found.test.outcome]) found.test = test;
    tallies.set(test.id, found);
  }
  return tallies;
}

export function countsOf(tests: readonly TestCase[]): Counts {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { outcome, standIn } of tests) if (!standIn || outcome !== "passed") counts[outcome] += 1;
  return counts;
}

/** The ids of the suites and parent tests around a test. */
export function groupsOf({ scope }: TestCase): string[] {
  return scope.map((_, depth) => scope.slice(0, depth + 1).join(SEPARATOR));
}

export function hasPassed({ outcome, standIn }: TestCase): boolean {
  return outcome === "passed" && !standIn;
}
