import { formatCount } from "@sealane/records";
import { markup, type Markup } from "../markup.ts";
import { NONE, type Row, VERDICTS } from "../row.ts";
import { formatMeasure, tokensOf } from "../spend.ts";
import { largestGroups, totalOf, totalsByAgent } from "../totals.ts";
import { timeOf, totalCells } from "../words.ts";
import { bar, table } from "./parts.ts";

const CHARTED = 10;

export const agentOf = ({ backend, model }: Pick<Row, "backend" | "model">): string =>
  model === NONE ? backend : `${backend} · ${model}`;

export function overview(jobs: readonly Row[]): Markup {
  const total = totalOf(jobs);
  const tile = (name: string, value: string, kind = ""): Markup =>
    markup`<div class="card ${kind}"><dt>${name}</dt><dd>${value}</dd></div>`;
  const verdicts = VERDICTS.filter((verdict, index) => index < 2 || total.verdicts[verdict] > 0);
  return markup`<dl class="tiles">
${verdicts.map((verdict) => tile(verdict, formatCount(total.verdicts[verdict]), `counts ${verdict}`))}
${tile("tokens", formatMeasure(tokensOf(total.spend)))}${tile("time in stages", timeOf(total))}
</dl>
<div class="charts">${agentChart(jobs)}${causeChart(jobs)}</div>
<section><h2>Totals</h2><div class="card scroll" tabindex="0">${table(totalCells(jobs))}</div>
<p class="note">Tokens are as the proxy metered them. “≥” lacks traffic that it could not meter. A reused run counts once.</p></section>`;
}

function agentChart(jobs: readonly Row[]): Markup {
  const rows = totalsByAgent(jobs).map((total) => {
    const parts = VERDICTS.map((verdict) => ({ kind: verdict, size: total.verdicts[verdict] }));
    const score = `${formatCount(total.verdicts.verified)} of ${formatCount(total.jobs)}`;
    return chartRow(total.backend === NONE ? "unknown" : agentOf(total), bar(parts, total.jobs), score);
  });
  return chart("Verified, by back end and model", rows);
}

function causeChart(jobs: readonly Row[]): Markup | false {
  const groups = largestGroups(
    jobs.filter(({ cause }) => cause),
    ({ cause }) => cause?.code ?? "",
  );
  const rows = groups.map(({ 0: { cause, verdict }, length }) =>
    chartRow(cause?.code ?? "", bar([{ kind: verdict, size: length }], groups[0]?.length ?? 1), formatCount(length)),
  );
  return rows.length > 0 && chart("Why jobs are not verified", rows);
}

const chartRow = (name: string, drawing: Markup, value: string): Markup =>
  markup`<span>${name}</span>${drawing}<span class="number">${value}</span>`;

function chart(title: string, rows: readonly Markup[]): Markup {
  const rest = rows.length > CHARTED && markup`<p class="note">And ${rows.length - CHARTED} more.</p>`;
  return markup`<section class="card"><h2>${title}</h2><div class="chart">${rows.slice(0, CHARTED)}</div>${rest}</section>`;
}
