import { type FinalResults, Parser, type Result } from "tap-parser";
import { isTape, tapeTests } from "./tape.ts";
import { type Outcome, type Report, type TestCase, testCase } from "./test-case.ts";

interface Point {
  result: Result;
  children: Point[];
  /** Lines after it that are not TAP, where mocha gives the reason. */
  extra: string;
}

const POINT = /^(not )?ok\b/;
const PLAN = /^\d+\.\.(\d+)\s*(#|$)/;
const MAX_INDENT = 400;
const EXTRA_LENGTH = 2000;

/** Reads one or more TAP streams. */
export function readTap(text: string): Report {
  const report: Report = { tests: [] };
  // The parser stalls on a line that holds any other line break.
  const lines = text.split(/\r?\n/).map((line) => line.replace(/[\r\u2028\u2029]/g, " "));
  for (const stream of splitStreams(withoutIdleYaml(lines))) {
    const parser = new Parser();
    const points = collect(parser, (fault) => (report.incomplete ??= fault));
    for (const line of stream) parser.write(`${line}\n`);
    parser.end();
    const isFlat = points.every(({ children }) => children.length === 0);
    if (isFlat && isTape(stream))
      report.tests = report.tests.concat(
        tapeTests(
          stream,
          points.map(({ result }) => result),
        ),
      );
    else for (const point of points) flatten(point, [], false, report.tests);
  }
  return report;
}

/** Parsing the YAML of a passing test takes most of the time, and tells nothing unless it marks a suite. */
function* withoutIdleYaml(lines: string[]): Generator<string> {
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const indent = line.length - line.trimStart().length;
    if (indent > MAX_INDENT) continue;
    yield line;
    const margin = " ".repeat(indent + 2);
    if (!line.startsWith("ok ", indent) || lines[at + 1] !== `${margin}---`) continue;
    let end = at + 2;
    const isField = (each = ""): boolean => each.startsWith(margin) && /^\w+: /.test(each.slice(margin.length));
    while (isField(lines[end])) end++;
    if (lines[end] === `${margin}...` && !lines.slice(at, end).includes(`${margin}type: 'suite'`)) at = end;
  }
}

/** The parser ignores all that follows a finished stream, failures too, so each stream gets its own. */
function splitStreams(lines: Iterable<string>): string[][] {
  const streams: string[][] = [[]];
  let [points, planned] = [0, Infinity];
  for (const line of lines) {
    const plan = PLAN.exec(line);
    const isPoint = POINT.test(line);
    const continues = isPoint || plan || /^(# Subtest|bail out!)/i.test(line);
    if (/^TAP version \d+$/i.test(line) || (continues && points >= planned) || (plan && planned !== Infinity)) {
      streams.push([]);
      [points, planned] = [0, Infinity];
    }
    streams.at(-1)?.push(line);
    if (isPoint) points += 1;
    if (plan) planned = Number(plan[1]);
  }
  return streams.filter((stream) => stream.some(isTapLine));
}

export function isTapLine(line: string): boolean {
  return /^((not )?ok( |$)|\d+\.\.\d+\s*(#|$)|TAP version \d|Bail out!)/.test(line);
}

function collect(parser: Parser, onFault: (fault: string) => void): Point[] {
  const points: Point[] = [];
  let children: Point[] = [];
  parser.on("child", (child: Parser) => (children = collect(child, onFault)));
  parser.on("assert", (result: Result) => {
    points.push({ result, children, extra: "" });
    children = [];
  });
  parser.on("extra", (line: string) => {
    const last = points.at(-1);
    if (last && !last.result.ok && last.extra.length < EXTRA_LENGTH) last.extra += line;
  });
  parser.on("complete", ({ bailout, count, plan }: FinalResults) => {
    const planned = (plan.end ?? 0) - (plan.start ?? 1) + 1;
    if (bailout) onFault("the runner bailed out");
    else if (parser.planStart === -1 || (parser.syntheticPlan && !parser.parent)) onFault("its TAP has no plan");
    else if (planned !== count) onFault(`its TAP plans ${planned} tests and has ${count}`);
    else if (parser.pointsSeen.size > 0 && parser.failures.some(({ tapError }) => tapError)) {
      onFault("its TAP numbers a test twice or outside the plan");
    }
    // Subtests that no point closes still count.
    for (const orphan of children) points.push(orphan);
  });
  return points;
}

/** Adds the leaves, and returns whether any failed. */
function flatten({ result, children, extra }: Point, scope: string[], isSkipped: boolean, tests: TestCase[]): boolean {
  const name = result.name || `test ${result.id}`;
  const excuse = result.skip || result.todo;
  const ran: Outcome = result.ok ? "passed" : "failed";
  const outcome = excuse || (isSkipped && result.ok) ? "skipped" : ran;
  const inner = [...scope, name];
  const childFailed = children.map((child) => flatten(child, inner, outcome === "skipped", tests)).includes(true);
  if (children.length === 0 || (outcome === "failed" && !childFailed)) {
    const message = typeof excuse === "string" ? excuse : reasonOf(result.diag) || extra;
    const standIn = children.length > 0 || result.diag?.type === "suite";
    tests.push(testCase({ scope, name, outcome, message, standIn }));
  }
  return childFailed || outcome === "failed";
}

function reasonOf(diagnostics: Result["diag"]): string {
  const { error, message, stack, values, details = values } = diagnostics ?? {};
  // ava gives what differed as labelled texts.
  const labelled =
    details instanceof Object
      ? Object.entries(details)
          .flat()
          .filter((each) => typeof each === "string")
          .join("\n")
      : undefined;
  return [error?.message, error, message, labelled, stack].find((each) => typeof each === "string" && each) ?? "";
}
