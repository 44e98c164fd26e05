import { type Blocks, type Chain, clip, formatCount, formatDuration, problemOf, TOOL_OF_STAGE } from "@sealane/records";
import type { Report } from "../gather.ts";
import { type Content, markup, type Markup } from "../markup.ts";
import type { Row } from "../row.ts";
import { formatMeasure } from "../spend.ts";
import { costOf, reasonOf, testsOf, timeOf } from "../words.ts";
import { diffView } from "./diff.ts";
import { agentOf } from "./overview.ts";
import { bar, fitting } from "./parts.ts";

const COLOUR_OF_STATUS = { pass: "verified", fail: "failed", error: "error", skipped: "missing" };
const ITEM_LENGTH = 2000;

/** A row that opens. `room` is about how many characters its diff and its lists may take. */
export function jobEntry(job: Row, report: Report, room: number): Markup {
  const chain = report.chainOf(job);
  const { dispatch, grade } = chain.blocks;
  const textRoom = Math.round(room / 8);
  const list = (title: string, items: readonly [string, string?][] = [], total = items.length): Content => {
    const length = Math.min(ITEM_LENGTH, Math.round(textRoom / 4));
    const shown = fitting(
      items,
      textRoom,
      ([name, detail]) =>
        markup`<li><code>${clip(name, length)}</code>${detail && markup`<pre>${clip(detail, length)}</pre>`}</li>`,
    );
    const rest = total > shown.length && markup`<li class="note">And ${formatCount(total - shown.length)} more.</li>`;
    return total > 0 && markup`<h3>${title} <b>${formatCount(total)}</b></h3><ul class="items">${shown}${rest}</ul>`;
  };
  const names = (title: string, key: "fixed" | "flaky" | "restored"): Content =>
    list(
      title,
      grade?.[key]?.map((name) => [name]),
      grade?.totals?.[key],
    );
  const claim = dispatch?.summary ?? (dispatch?.answer !== undefined && JSON.stringify(dispatch.answer));

  return markup`<details class="job ${job.verdict}"><summary class="columns"><span class="id">${job.id}</span><span><span class="pill">${job.verdict}</span></span><code>${reasonOf(job)}</code><span class="agent">${agentOf(job)}</span><span class="number">${testsOf(job)}</span><span class="number">${costOf(job)}</span><span class="number">${timeOf(job)}</span></summary><div class="detail">${[
    job.cause && markup`<p class="cause">${clip(job.cause.message, textRoom)}</p>`,
    job.receipt && markup`<div class="pair">${timeline(chain.blocks)}${evidence(job, chain, report)}</div>`,
    list(
      "Failed tests",
      grade?.failures?.map(({ id, message }) => [id, message]),
      grade?.totals?.failures,
    ),
    list(
      "Outside write_allowed",
      dispatch?.violations?.map((path) => [path]),
    ),
    list(
      "Denied requests",
      dispatch?.denied?.map(({ method, target, reason }) => [`${method} ${target}`, reason]),
    ),
    names("Fixed tests", "fixed"),
    names("Flaky tests", "flaky"),
    names("Restored from the base", "restored"),
    claim && markup`<h3>The agent's own account <b>unchecked</b></h3><pre class="claim">${clip(claim, textRoom)}</pre>`,
    change(chain, report, room / 2),
  ]}</div></details>\n`;
}

function timeline(blocks: Blocks): Content {
  const stages = Object.values(blocks);
  const whole = stages.reduce((sum, { duration_ms }) => sum + duration_ms, 0);
  let start = 0;
  const rows = stages.map(({ stage, status, duration_ms }) => {
    const drawing = bar([{ kind: COLOUR_OF_STATUS[status], size: duration_ms }], whole, start);
    start += duration_ms;
    const time = duration_ms < 1000 ? `${duration_ms} ms` : formatDuration(duration_ms);
    const outcome = status === "skipped" ? status : status === "pass" ? time : `${status}, ${time}`;
    return markup`<span>${TOOL_OF_STAGE[stage]}</span>${drawing}<span class="number">${outcome}</span>`;
  });
  return rows.length > 0 && markup`<section><h3>Stages</h3><div class="chart">${rows}</div></section>`;
}

function evidence({ receipt, verdict, spend }: Row, { pinned, blocks }: Chain, { branches }: Report): Markup {
  const { requests, input, output } = spend;
  const attempts = blocks.dispatch?.attempts?.length ?? 0;
  const facts = {
    Chain: verdict === "unproven" ? "Does not hold" : `Intact and anchored, at entry ${receipt?.seq}`,
    Receipt: receipt?.hash,
    Repository: pinned?.job.repo,
    Base: pinned?.job.base,
    Branch: receipt && branches.get(receipt.hash),
    Requests: requests.count !== null && formatMeasure(requests),
    Tokens: input.count !== null && `${formatMeasure(input)} in, ${formatMeasure(output)} out`,
    Attempts: attempts > 1 && attempts,
    Gateway: blocks.dispatch?.pass_through && "OmniRoute, whose pass-through is not attested",
  };
  const rows = Object.entries(facts).map(([name, fact]) => fact && markup`<dt>${name}</dt><dd>${fact}</dd>`);
  return markup`<section><h3>Evidence</h3><dl class="facts">${rows}</dl></section>`;
}

function change({ blocks: { dispatch } }: Chain, { ledger }: Report, room: number): Content {
  if (!dispatch?.patch) return undefined;
  try {
    return diffView(ledger.state.objects.get(dispatch.patch), dispatch.patch, room);
  } catch (error) {
    return markup`<h3>Change</h3><p class="note">${problemOf(error).message}</p>`;
  }
}
