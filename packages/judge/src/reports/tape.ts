import { inspect } from "node:util";
import type { Result } from "tap-parser";
import { type TestCase, testCase } from "./test-case.ts";

/** tape is told by its footer or, if it died before that, by a title that no plan or dash follows. */
export function isTape(lines: string[]): boolean {
  if (lines[0] !== "TAP version 13") return false;
  if (lines.some((line) => /^\d+\.\.\d/.test(line))) return lines.some((line) => /^# pass {2}\d+$/.test(line));
  return lines[1]?.startsWith("# ") === true && !lines.some((line) => /^(# Subtest|(not )?ok \d+ - )/.test(line));
}

/**
 * tape writes a point for each assertion, under a comment with the test's title. Most assertions share one name, and
 * some exist only while they fail, so they cannot be compared between runs. The tests can.
 */
export function tapeTests(lines: string[], results: Result[]): TestCase[] {
  const groups = [{ name: "(untitled)", assertions: [] as Result[] }];
  let next = 0;
  for (const line of lines) {
    if (line.startsWith("# ")) groups.push({ name: line.slice(2).trim(), assertions: [] });
    else if (/^(not )?ok\b/.test(line)) groups.at(-1)?.assertions.push(...results.slice(next, ++next));
  }
  // Whatever the parser found beyond those lines still counts.
  groups.push({ name: "(untitled)", assertions: results.slice(next) });
  return groups
    .filter(({ assertions }) => assertions.length > 0)
    .map(({ name, assertions }) => {
      const ran = assertions.filter(({ skip, todo }) => !skip && !todo);
      const failed = ran.find(({ ok }) => !ok);
      const outcome = failed ? "failed" : ran.length > 0 ? "passed" : "skipped";
      return testCase({ scope: [], name, outcome, message: failed ? reasonOf(failed) : "" });
    });
}

function reasonOf({ name, diag }: Result): string {
  const shown = ["expected", "actual", "at"].filter((key) => diag?.[key] !== undefined);
  return [name, ...shown.map((key) => `${key} ${inspect(diag[key], { breakLength: Infinity })}`)].join(", ");
}
