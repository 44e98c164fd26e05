import { clip } from "@sealane/records";
import type { Report } from "../gather.ts";
import { markup, type Markup } from "../markup.ts";
import { NONE, type Row } from "../row.ts";
import { totalOf } from "../totals.ts";
import { alarmOf, explanationOf, findingLines } from "../words.ts";

const MESSAGE_LENGTH = 300;
const EXPLANATION_LENGTH = 20_000;

const secondsOf = (ms: number | null): string => ((ms ?? 0) / 1000).toFixed(3);

/** A test case a job. There is no system-out, since CI servers obey attachment markers in it. */
export function render(report: Report): string {
  const { jobs, verdicts, ms } = totalOf(report.jobs);
  const [finding] = report.findings;
  const extra = finding ? 1 : 0;
  const errors = jobs - verdicts.verified - verdicts.failed + extra;
  const counts = markup`tests="${jobs + extra}" failures="${verdicts.failed}" errors="${errors}" time="${secondsOf(ms)}"`;
  const unsound =
    finding &&
    markup`    <testcase classname="sealane" name="evidence" time="0">
      <error type="${finding.code}" message="${alarmOf(report)}">${findingLines(report).join("\n")}</error>
    </testcase>\n`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="sealane" ${counts}>
  <testsuite name="sealane" ${counts} skipped="0">
${unsound}${report.jobs.map((job) => testCase(job, report))}  </testsuite>
</testsuites>\n`.source;
}

function testCase(job: Row, report: Report): Markup {
  const { id, backend, cause, verdict, ms } = job;
  // The model stays out of the name, so that a job keeps its history in a test tab.
  const names = markup`classname="${backend === NONE ? "sealane" : `sealane.${backend}`}" name="${id}" time="${secondsOf(ms)}"`;
  if (!cause) return markup`    <testcase ${names}/>\n`;
  const element = verdict === "failed" ? "failure" : "error";
  const explanation = clip(explanationOf(job, report.chainOf(job)), EXPLANATION_LENGTH);
  return markup`    <testcase ${names}>
      <${element} type="${cause.code}" message="${clip(cause.message, MESSAGE_LENGTH)}">${explanation}</${element}>
    </testcase>\n`;
}
