import { formatTable, printable } from "@sealane/records";
import type { Report } from "../gather.ts";
import { alarmOf, type Cells, findingLines, headline, jobCells, ledgerLine, totalCells } from "../words.ts";

export function render(report: Report): string {
  const { jobs, findings } = report;
  const table = ([head, ...rows]: Cells): string => formatTable([head.map((name) => name.toUpperCase()), ...rows]);
  // Last, where a long table cannot push it off the screen.
  const state =
    findings.length > 0
      ? [alarmOf(report), ...findingLines(report).map((line) => `  | ${printable(line.replaceAll("\n", " "))}`)].join(
          "\n",
        )
      : ledgerLine(report);
  const tables = jobs.length > 0 ? [table(jobCells(jobs)), table(totalCells(jobs))] : [];
  return [...tables, `${headline(jobs)}.\n${state}\n`].join("\n");
}
