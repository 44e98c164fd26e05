import { type Chain, formatCount, formatDuration } from "@sealane/records";
import type { Report } from "./gather.ts";
import { NONE, type Row, VERDICTS } from "./row.ts";
import { formatMeasure, tokensOf } from "./spend.ts";
import { type Total, totalOf, totalsByAgent } from "./totals.ts";

/** A table whose first row names its columns. */
export type Cells = [string[], ...string[][]];

const LISTED_FINDINGS = 20;

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export const timeOf = ({ ms }: Pick<Row, "ms">): string => (ms === null ? NONE : formatDuration(ms));

/** Why a job is not verified, or else what its tests showed. */
export const reasonOf = ({ cause, receipt }: Row): string => cause?.code ?? receipt?.entry.evidence ?? NONE;

export const testsOf = ({ tests }: Row): string =>
  tests ? `${formatCount(tests.passed)}/${formatCount(tests.passed + tests.failed)}` : NONE;

export const costOf = ({ spend, isReused }: Row): string =>
  formatMeasure(tokensOf(spend)) + (isReused ? " (reused)" : "");

export function headline(jobs: readonly Row[]): string {
  const { verdicts } = totalOf(jobs);
  const others = VERDICTS.filter((verdict) => verdict !== "verified" && verdicts[verdict] > 0);
  const rest = others.map((verdict) => `, ${formatCount(verdicts[verdict])} ${verdict}`).join("");
  return `${formatCount(verdicts.verified)} of ${counted(jobs.length, "job")} verified${rest}`;
}

export function jobCells(jobs: readonly Row[]): Cells {
  return [
    ["Job", "Verdict", "Cause", "Back end", "Model", "Tests", "Tokens", "Time"],
    ...jobs.map((job) => [
      job.id,
      job.verdict,
      reasonOf(job),
      job.backend,
      job.model,
      testsOf(job),
      costOf(job),
      timeOf(job),
    ]),
  ];
}

export function totalCells(jobs: readonly Row[]): Cells {
  const cellsOf = (backend: string, model: string, total: Total): string[] => [
    backend,
    model,
    ...[total.jobs, total.verdicts.verified, total.reused].map(formatCount),
    ...[total.spend.requests, total.spend.input, total.spend.output].map(formatMeasure),
    timeOf(total),
  ];
  const totals = totalsByAgent(jobs);
  return [
    ["Back end", "Model", "Jobs", "Verified", "Reused", "Requests", "Tokens in", "Tokens out", "Time"],
    ...totals.map((total) => cellsOf(total.backend, total.model, total)),
    ...(totals.length > 1 ? [cellsOf("all", "", totalOf(jobs))] : []),
  ];
}

/** Heads the findings. */
export const alarmOf = ({ faulty }: Report): string =>
  faulty === "list" ? "The job list is faulty or incomplete." : "The evidence is damaged or incomplete.";

/** What is wrong, a line each. */
export function findingLines({ findings, faulty }: Report): string[] {
  const lines = findings.slice(0, LISTED_FINDINGS).map(({ code, message }) => `${code}: ${message}`);
  return [
    ...lines,
    ...(findings.length > lines.length ? [`doctor lists ${formatCount(findings.length - lines.length)} more.`] : []),
    ...(faulty === "ledger"
      ? ["No receipt of this ledger can be relied on, and any past a break in its chain are left out."]
      : []),
  ];
}

/** For a report without findings. */
export function ledgerLine({ ledger: { last, counts } }: Report): string {
  if (!last) return "Nothing is recorded in this state.";
  const reanchored = counts.reanchors > 0 ? `, re-anchored ${counted(counts.reanchors, "time")}` : "";
  return `The ledger agrees with its anchor: ${counted(counts.receipts, "receipt")}${reanchored}, head ${last.hash}.`;
}

/** A job's cause and its failed tests, as plain text. */
export function explanationOf({ cause }: Row, { blocks: { grade } }: Chain): string {
  const failures = (grade?.failures ?? []).map(({ id, message }) => `${id}: ${message}`);
  return [cause?.message, ...failures].join("\n\n");
}
