import { createHash } from "node:crypto";
import { BUILD, formatCount, MIB } from "@sealane/records";
import type { Report } from "../gather.ts";
import { markup, type Markup } from "../markup.ts";
import { VERDICTS } from "../row.ts";
import { totalOf } from "../totals.ts";
import { alarmOf, counted, findingLines, headline, ledgerLine } from "../words.ts";
import { jobEntry } from "./job.ts";
import { overview } from "./overview.ts";
import { STYLE } from "./style.ts";

const MOST_JOBS = 5000;
// Jobs share the room, so that the page opens quickly whatever the agents wrote.
const ROOM_FOR_ALL = 12 * MIB;
const ROOM_FOR_ONE = MIB / 2;

/** One file that loads nothing and runs nothing. Its policy allows its own style sheet, and no more. */
export function render(report: Report): string {
  const { jobs, ledger, findings } = report;
  const styleHash = createHash("sha256").update(STYLE.source).digest("base64");
  const verified = formatCount(totalOf(jobs).verdicts.verified);
  const lastEntry = ledger.last?.entry.at.replace(/T(\d\d:\d\d).*/, " $1 UTC");
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sealane: ${headline(jobs)}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<p class="brand">Sealane report${lastEntry && markup`<span>Last entry ${lastEntry}</span>`}</p>
<h1>${verified} of ${counted(jobs.length, "job")} verified</h1>
${findings.length > 0 ? alarm(report) : markup`<p class="ledger">${ledgerLine(report)}</p>`}
</header>
<main>${jobs.length > 0 && [overview(jobs), jobList(report)]}</main>
<footer>Sealane ${BUILD.version}. This page is no proof in itself: <code>doctor</code> checks the evidence again.</footer>
</body>
</html>\n`.source;
}

function alarm(report: Report): Markup {
  const lines = findingLines(report).map((line) => markup`<li>${line}</li>`);
  return markup`<section class="alarm" role="alert"><h2>${alarmOf(report)}</h2><ul>${lines}</ul></section>`;
}

function jobList(report: Report): Markup {
  const shown = report.jobs.slice(0, MOST_JOBS);
  const { verdicts } = totalOf(shown);
  const room = Math.min(ROOM_FOR_ONE, ROOM_FOR_ALL / shown.length);
  const filters = VERDICTS.filter((verdict) => verdicts[verdict] > 0).map(
    (verdict) =>
      markup`<label class="${verdict}"><input type="radio" name="show" value="${verdict}">${verdict} <b>${formatCount(verdicts[verdict])}</b></label>`,
  );
  const rest = report.jobs.length - shown.length;
  return markup`<section class="jobs">
<div class="bar"><h2>Jobs</h2>
<div class="filters" role="radiogroup" aria-label="Show"><label><input type="radio" name="show" value="all" checked>all <b>${formatCount(shown.length)}</b></label>${filters}</div></div>
<div class="card list">
<div class="columns" aria-hidden="true"><span>Job</span><span>Verdict</span><span>Cause</span><span>Agent</span><span class="number">Tests</span><span class="number">Tokens</span><span class="number">Time</span></div>
${shown.map((job) => jobEntry(job, report, room))}</div>
${rest > 0 && markup`<p class="note">${formatCount(rest)} more are in the totals only. Narrow the report with <code>--jobs</code> or <code>--id</code>.</p>`}
</section>`;
}
