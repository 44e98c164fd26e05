import { markup, type Markup } from "../markup.ts";
import type { Cells } from "../words.ts";

interface Segment {
  kind: string;
  size: number;
}

const THINNEST_PERCENT = 0.6;

/** Segments end to end, from `start`. It is SVG because the page's policy allows no style attribute. */
export function bar(segments: readonly Segment[], whole: number, start = 0): Markup {
  let at = start;
  const rectangles = segments
    .filter(({ size }) => size > 0)
    .map(({ kind, size }) => {
      const width = Math.max(THINNEST_PERCENT, (100 * size) / whole);
      const x = Math.min(100 - width, (100 * at) / whole);
      at += size;
      return markup`<rect class="${kind}" x="${x.toFixed(1)}%" width="${width.toFixed(1)}%" height="100%"/>`;
    });
  return markup`<svg aria-hidden="true">${rectangles}</svg>`;
}

export function table([head, ...rows]: Cells): Markup {
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return markup`<table><thead><tr>${head.map((name) => markup`<th>${name}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}

/** The first items whose markup fits in `room` characters. */
export function fitting<Item>(items: Iterable<Item>, room: number, write: (item: Item) => Markup): Markup[] {
  const shown: Markup[] = [];
  let left = room;
  for (const item of items) {
    const written = write(item);
    left -= written.source.length;
    if (left < 0) break;
    shown.push(written);
  }
  return shown;
}
