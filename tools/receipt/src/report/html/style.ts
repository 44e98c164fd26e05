import { markup } from "../markup.ts";
import { VERDICTS } from "../row.ts";

// The filter is a set of radio buttons, so it needs no script.
const FILTERS = VERDICTS.map(
  (verdict) => markup`.jobs:has(.filters [value="${verdict}"]:checked) .job:not(.${verdict}) { display: none; }\n`,
);

export const STYLE = markup`
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --well: #f0f2f5; --line: #dde1e7; --text: #1a2029; --soft: #5a6473; --accent: #1d5fc4;
  --green: #17753f; --red: #c02b33; --amber: #925c00; --violet: #7a3ec8; --grey: #616b7a;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1116; --card: #171b22; --well: #20262f; --line: #2d343f; --text: #e5e9ef; --soft: #98a2b1; --accent: #76abff;
    --green: #52c785; --red: #ff8085; --amber: #e5b04c; --violet: #bf9bff; --grey: #98a2b1;
  }
}
.verified { --tone: var(--green); } .failed { --tone: var(--red); } .error { --tone: var(--amber); }
.unproven { --tone: var(--violet); } .missing { --tone: var(--grey); }

* { box-sizing: border-box; min-width: 0; }
body { max-width: 76rem; margin: 0 auto; padding: 2rem 1.5rem; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif; overflow-wrap: anywhere; }
main { display: grid; gap: 1.5rem; margin: 1.5rem 0; }
h1 { margin: .4rem 0; font-size: 2rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 0 0 .6rem; font-size: 1rem; }
h3 { margin: 1.25rem 0 .5rem; font-size: .875rem; }
h3 b { margin-left: .3rem; color: var(--soft); font-weight: 400; }
p, pre, dl, dd, ul { margin: 0; }
code, pre, .lines { font: 12.5px/1.55 var(--mono); }
pre { white-space: pre-wrap; }
:focus-visible, label:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: -2px; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.note, footer, .ledger { color: var(--soft); font-size: 13px; }
p.note { margin-top: .5rem; }
.brand { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; color: var(--accent); font-weight: 600; }
.brand span { color: var(--soft); font-weight: 400; }
.alarm { margin-top: 1rem; padding: 1rem 1.25rem; border: 2px solid var(--red); border-radius: 10px;
  background: color-mix(in srgb, var(--red) 9%, var(--card)); }
.alarm h2 { color: var(--red); } .alarm ul { padding-left: 1.1rem; }

.tiles { display: flex; flex-wrap: wrap; gap: .75rem; }
.tiles .card { flex: 1 1 auto; min-width: 6.5rem; padding: .75rem 1rem; }
.tiles dt { color: var(--soft); } .tiles dt::first-letter { text-transform: uppercase; }
.tiles dd { color: var(--tone, inherit); font-size: 1.5rem; font-weight: 650; white-space: nowrap; }
.counts dt::after { content: ""; display: inline-block; width: .6em; height: .6em; margin-left: .5em; border-radius: 2px; background: var(--tone); }
.charts, .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: .75rem; }
.charts { margin-top: -.75rem; } .charts .card { padding: 1rem 1.25rem; }
.chart { display: grid; grid-template-columns: fit-content(45%) 1fr auto; gap: .5rem .9rem; align-items: center; }
.chart svg { width: 100%; height: 12px; border-radius: 3px; background: var(--well); }
.chart .number { color: var(--soft); white-space: nowrap; }
rect { fill: var(--tone); } rect.error, .counts.error dt::after { --tone: #e0a526; }
/* A shadow shows at the right edge for as long as more columns lie beyond it. */
.scroll { overflow-x: auto; background: linear-gradient(var(--card) 0 0) right / 2rem no-repeat local,
  linear-gradient(to left, var(--line), transparent) right / 2rem no-repeat, var(--card); }
table { width: 100%; border-collapse: collapse; white-space: nowrap; font-variant-numeric: tabular-nums; }
th, td { padding: .5rem 1rem; text-align: right; } :is(th, td):nth-child(-n + 2) { text-align: left; }
th, .list > .columns { color: var(--soft); font-size: 12px; font-weight: 600; }
td, .job { border-top: 1px solid var(--line); }
tbody tr:last-child:not(:first-child) { font-weight: 600; }

.bar { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem; margin-bottom: .6rem; }
.filters { display: flex; flex-wrap: wrap; gap: .4rem; }
.filters label { position: relative; padding: .2rem .75rem; border: 1px solid var(--line); border-radius: 1rem; background: var(--card); cursor: pointer; }
.filters b { color: var(--tone, inherit); }
.filters input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
.filters label:has(:checked) { border-color: var(--text); box-shadow: 0 0 0 1px var(--text); }
${FILTERS}
.list { overflow: clip; }
.columns { position: relative; display: grid; grid-template-columns: 3fr 5.5rem 2.4fr 2.6fr 4.5rem 8.5rem 6rem; gap: .15rem .75rem;
  align-items: center; padding: .5rem 1rem .5rem 2rem; }
summary { cursor: pointer; list-style: none; } summary::-webkit-details-marker { display: none; }
summary.columns::before { content: ""; position: absolute; left: .8rem; top: 1.05rem; width: 6px; height: 6px;
  border: solid var(--soft); border-width: 0 1.5px 1.5px 0; rotate: -45deg; }
[open] > summary.columns::before { rotate: 45deg; }
summary.columns:hover, [open] > summary.columns { background: var(--well); }
.id { font-weight: 600; } .agent, summary.columns .number { color: var(--soft); }
.pill { padding: .1rem .55rem; border-radius: 1rem; color: var(--tone); font-size: 12px; font-weight: 650; white-space: nowrap;
  background: color-mix(in srgb, var(--tone) 13%, var(--card)); }
.detail { padding: 0 1rem 1.25rem 2rem; }
/* Stacked combining marks must not reach the text around them. */
.detail > *, .lines p, summary > *, td, .chart span { overflow: clip; }
.cause, .claim { padding: .6rem .9rem; border-left: 3px solid var(--line); background: var(--well); white-space: pre-wrap; }
.cause { margin-top: 1rem; border-color: var(--tone); background: color-mix(in srgb, var(--tone) 8%, var(--card)); }
.pair { gap: 0 2.5rem; } .pair .chart { row-gap: .25rem; font-size: 13px; }
.facts { display: grid; grid-template-columns: max-content 1fr; gap: .25rem 1rem; font-size: 13px; } .facts dt { color: var(--soft); }
.items, .file { border: 1px solid var(--line); border-radius: 6px; }
.items { padding: 0; list-style: none; } .items li { padding: .35rem .75rem; } .items li + li { border-top: 1px solid var(--line); }
.items pre { color: var(--soft); }

.file + .file { margin-top: .5rem; }
.file summary { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 .75rem; padding: .35rem .75rem; background: var(--well); font-size: 12px; }
.file summary code { font-weight: 600; } .file i { color: var(--soft); font-style: normal; } .file .number { margin-left: auto; }
ins, del { text-decoration: none; } ins { color: var(--green); } del { color: var(--red); }
.lines p { position: relative; padding: 0 .5rem 0 4.25rem; white-space: pre-wrap; tab-size: 4; }
.lines p::before { content: attr(data-n); position: absolute; left: 0; width: 3.5rem; color: var(--soft); text-align: right; white-space: nowrap; }
.add { background: color-mix(in srgb, var(--green) 14%, var(--card)); }
.cut { background: color-mix(in srgb, var(--red) 13%, var(--card)); }
.hunk { color: var(--soft); background: color-mix(in srgb, var(--accent) 7%, var(--card)); }

@media (max-width: 58rem) {
  body { padding: 1.25rem .75rem; } h1 { font-size: 1.5rem; } .tiles dd { font-size: 1.25rem; }
  .list > .columns, summary.columns > :nth-child(5) { display: none; } .job:first-of-type { border: 0; }
  summary.columns { grid-template-columns: 1fr auto; font-size: 13px; }
  summary.columns > :nth-child(2) { text-align: right; }
  summary.columns > :nth-child(7) { grid-area: 2 / 2; }
  summary.columns > :nth-child(6)::before { content: "tokens "; }
  .detail { padding: 0 .75rem 1rem; }
  .lines p { padding-left: 2.9rem; } .lines p::before { width: 2.4rem; }
}
`;
