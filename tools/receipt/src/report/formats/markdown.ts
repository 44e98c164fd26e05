import { clip, fenced, formatCount, inert } from "@sealane/records";
import type { Report } from "../gather.ts";
import {
  alarmOf,
  type Cells,
  explanationOf,
  findingLines,
  headline,
  jobCells,
  ledgerLine,
  totalCells,
} from "../words.ts";

// GitHub drops a step summary that is larger than 1 MiB.
const MOST_BYTES = { totals: 50_000, jobs: 500_000, causes: 300_000 };
const EXPLANATION_LENGTH = 3000;
const FINDINGS_LENGTH = 10_000;

// Words, numbers and codes in which Markdown sees no link, emphasis, mention or emoji.
const PLAIN = /^(?:[a-z\d ()/,≥-]|(?<=\d)\.(?=\d)|(?<=[a-z])_(?=[a-z]))*$/i;

export function render(report: Report): string {
  const { jobs, findings } = report;
  const explained = jobs.filter(({ cause }) => cause);
  const causes = within(MOST_BYTES.causes, explained, (job) => {
    const explanation = clip(explanationOf(job, report.chainOf(job)), EXPLANATION_LENGTH);
    return `#### ${text(job.id)}: ${text(job.cause?.code ?? "")}\n\n${fenced(explanation)}\n`;
  });
  const parts = [
    `## Sealane: ${headline(jobs)}`,
    findings.length > 0
      ? `**${alarmOf(report)}**\n\n${fenced(clip(findingLines(report).join("\n"), FINDINGS_LENGTH))}`
      : ledgerLine(report),
    jobs.length > 0 && table(totalCells(jobs), 2, MOST_BYTES.totals),
    jobs.length > 0 && table(jobCells(jobs), 5, MOST_BYTES.jobs),
    explained.length > 0 && `### Not verified\n\n${causes.trimEnd()}`,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function table([head, ...rows]: Cells, firstNumeric: number, mostBytes: number): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = head.map((_, column) => (column < firstNumeric ? "---" : "---:"));
  return [line(head), line(rule), within(mostBytes, rows, (row) => line(row.map(text)))].join("\n");
}

/** Renderers differ on escapes inside a table, so the two characters that could end a span or a cell are replaced. */
function text(value: string): string {
  const oneLine = inert(value.replace(/\s/g, " "));
  return PLAIN.test(oneLine) ? oneLine : `\`${oneLine.replaceAll("`", "'").replaceAll("|", "¦")}\``;
}

function within<Item>(mostBytes: number, items: readonly Item[], write: (item: Item) => string): string {
  const lines: string[] = [];
  let bytes = 0;
  for (const item of items) {
    const line = write(item);
    bytes += Buffer.byteLength(line) + 1;
    if (bytes > mostBytes)
      return [...lines, `\n${formatCount(items.length - lines.length)} more are left out.`].join("\n");
    lines.push(line);
  }
  return lines.join("\n");
}
