import { listSome, type Problem } from "@sealane/records";
import { isPartial } from "./compare.ts";
import { testFinder } from "./names.ts";
import { hasPassed } from "./tally.ts";
import { judgeReport, namedTests, type Trial } from "./verdict.ts";

interface Forecast {
  /** A fault in the job that a patch is unlikely to mend. */
  problem?: Problem | undefined;
  mustFix: string[];
  canFix: boolean;
  warnings: string[];
}

/** What the base's run says about a job. Failing tests are no fault: they are the work. */
export function forecast(trial: Trial): Forecast {
  const { rules, baseline } = trial;
  const { problem, failures, missing } = judgeReport({ ...trial, isEditable: () => false, unheard: [] });
  const canFix = baseline.didNotStart || baseline.tests.some(({ outcome }) => outcome === "failed");
  const find = testFinder(namedTests(rules).length > 0 ? baseline.tests : []);
  const warnings: string[] = [];
  const warn = (names: string[], what: string): void =>
    void (names.length > 0 && warnings.push(`${what}: ${listSome(names)}.`));

  warn(
    rules.fail_to_pass.filter((name) => find(name).length > 0 && find(name).every(hasPassed)),
    "In fail_to_pass, but already passing",
  );
  warn(
    rules.pass_to_pass.filter((name) => find(name).some(({ outcome }) => outcome === "failed")),
    "In pass_to_pass, but failing",
  );
  if (!canFix && !problem) warnings.push("Nothing fails on the base, so any harmless patch passes.");

  const found = { mustFix: failures.map(({ id }) => id), canFix, warnings };
  if (baseline.didNotStart && baseline.plain?.tests.some(hasPassed)) {
    warnings.push(
      "The hidden tests do not start on the base, though its own do. That is right if they need the fix to build.",
    );
    return found;
  }
  if (missing.length > 0 && !isPartial(baseline)) {
    const message = `These named tests are absent or skipped on the base: ${listSome(missing.map(({ id }) => id))}. Check their names.`;
    return { ...found, problem: { code: "tests_missing", message } };
  }
  return { ...found, problem: failures.length === 0 || baseline.didNotStart ? problem : undefined };
}
