import { type Code, type Fields, listSome, type Problem } from "@sealane/records";
import type { Report, TestCase } from "../reports/test-case.ts";
import type { Failure } from "./compare.ts";
import { hasPassed } from "./tally.ts";

export function about(code: Code, failures: readonly Failure[], what: string, remedy = ""): Problem | undefined {
  const [first] = failures;
  if (!first) return undefined;
  const count = failures.length === 1 ? "1 test" : `${failures.length} tests`;
  const reason = first.message.replace(/\s+/g, " ").slice(0, 200).replace(/\.$/, "");
  const why = reason && ` ${failures.length === 1 ? "Reason" : "The first"}: ${reason}.`;
  const ids = listSome(failures.map(({ id }) => id.slice(0, 200)));
  return { code, message: `${count} ${what}: ${ids}.${why} ${remedy}`.trim() };
}

export function noReport(exitCode: number | null): Problem {
  return {
    code: "no_report",
    message: `The command exited with status ${exitCode} and left no JUnit XML or TAP in $REPORT.`,
  };
}

export function incomplete(report: Report): Problem | undefined {
  if (!report.incomplete) return undefined;
  return { code: "report_incomplete", message: `The test run ended early: ${report.incomplete}.` };
}

export function noTests({ tests }: Report): Problem | undefined {
  if (tests.some(hasPassed)) return undefined;
  const hint = tests.some(({ standIn }) => standIn) ? " A record that is named after a file is not a test." : "";
  return { code: "no_tests", message: `No test ran and passed.${hint} Check that verify.command selects some.` };
}

export function unexplainedExit(exitCode: number | null, failed: readonly TestCase[]): Problem | undefined {
  if (exitCode === 0 || failed.length > 0) return undefined;
  return {
    code: "tests_failed",
    message: `The report shows no failure, but the command exited with status ${exitCode}.`,
  };
}

export function nothingFixed(evidence: Fields<"grade">["evidence"]): Problem | undefined {
  if (evidence === "fixed") return undefined;
  const cause =
    evidence === "exit_code"
      ? "an exit code cannot show a fix. Make verify.command write a report to $REPORT."
      : "no test that fails on the base passes now. Add one with verify.test_patch.";
  return { code: "nothing_fixed", message: `verify.require_fixed is set, and ${cause}` };
}
