import { readerOf } from "../files/entries.ts";
import { declaresTests, isTestFile } from "../files/kinds.ts";
import { ownedBy, sourcesOf, testsIn } from "../files/owners.ts";
import type { Plan } from "../files/plan.ts";
import { DECLARATION } from "../files/tests.ts";
import type { TestCase } from "../reports/test-case.ts";
import { absenceOf, type Baseline, type Failure } from "../verdict/compare.ts";
import { hasPassed, tally } from "../verdict/tally.ts";
import type { Base } from "./base.ts";
import type { Bench } from "./bench.ts";

interface Sitting {
  bench: Bench;
  base: Base;
  plan: Plan;
  baseline: Baseline;
  tests: TestCase[];
}

/** Tests that should have run and that the base's report cannot name, as they did not run there either. */
export async function findUnheard(sitting: Sitting): Promise<Failure[]> {
  return [...(await hollowFiles(sitting)), ...(await idleHiddenTests(sitting))];
}

/** node:test passes a file that exits with 0 while it loads. Only the file's text tells that from a helper. */
async function hollowFiles({ bench, base, plan, baseline, tests }: Sitting): Promise<Failure[]> {
  const standIns = tests.filter(({ standIn, outcome, file }) => standIn && file && outcome === "passed");
  if (standIns.length === 0) return [];
  const before = tally([...baseline.tests, ...(baseline.plain?.tests ?? [])]);
  const read = readerOf(bench.workspace.trees, base.tree);
  const hollow: Failure[] = [];
  for (const { id, file: path = "" } of standIns) {
    const wasSo = before.get(id)?.test.outcome === "passed";
    if (wasSo || !isTestFile(path) || plan.edited.some((change) => change.path === path)) continue;
    if (declaresTests((await read([path]))[0]?.text ?? ""))
      hollow.push({ id, message: "The file exited before it reported its tests." });
  }
  return hollow;
}

/** Hidden tests that all skip themselves, or that the command leaves out, would let any patch through. */
async function idleHiddenTests({ bench, base, baseline, tests }: Sitting): Promise<Failure[]> {
  if (base.hidden.length === 0) return [];
  const { trees } = bench.workspace;
  const [isHidden, before] = [await testsIn(trees, base.hidden), tally(baseline.tests)];
  const isRepaired = (test: TestCase): boolean => hasPassed(test) && !before.get(test.id)?.passed;
  if (tests.some((test) => isRepaired(test) && isHidden(test))) return [];

  const skipped = tests.filter((test) => test.outcome === "skipped" && isHidden(test));
  const brought = await sourcesOf(
    trees,
    base.hidden.filter((change) => !change.before),
  );
  const unreported = brought.filter((file) => DECLARATION.test(file.text) && !tests.some(ownedBy([file])));
  if (skipped.length + unreported.length === 0) return [];

  // Which file a test is from is a guess. What differs from the base without the hidden tests is not.
  const plain = tally(await base.plainTests());
  if (tests.some((test) => (plain.has(test.id) ? isRepaired(test) && plain.get(test.id)?.passed : hasPassed(test))))
    return [];
  return [
    ...skipped.filter(({ id }) => !plain.has(id)).map((test) => ({ id: test.id, message: absenceOf(test) })),
    ...unreported.map(({ path }) => ({ id: path, message: "verify.command runs no test of this hidden file." })),
  ];
}
