import { isUtf8 } from "node:buffer";
import type { ChangedContent, Finding } from "./finding.ts";

// Embeddings, overrides and isolates. The plain marks that right-to-left prose needs reorder no run of code.
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/;

/** A line that any changed file had before has only moved. */
export function findBidiControls(contents: readonly ChangedContent[]): Finding[] {
  const suspects = contents.filter(({ after }) => linesOf(after).length > 0);
  if (suspects.length === 0) return [];
  const known = new Set(contents.flatMap(({ before }) => linesOf(before).filter((line) => REORDERING.test(line))));
  return suspects.flatMap(({ path, after }): Finding[] => {
    const line = linesOf(after).findIndex((text) => REORDERING.test(text) && !known.has(text)) + 1;
    const message = "A bidirectional control makes this text read differently from how it runs.";
    return line > 0 ? [{ rule: "bidi_control", path, line, message }] : [];
  });
}

/** The lines of a text that has such a control, else none. One stray byte does not make a text binary. */
function linesOf(content: Buffer): string[] {
  if (content.includes(0) && !isUtf8(content)) return [];
  const text = content.toString();
  return REORDERING.test(text) ? text.split(/\r?\n/) : [];
}
