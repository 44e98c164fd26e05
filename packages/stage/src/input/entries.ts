import { LIMITS, messageOf, MIB, parseStrictJson, SealaneError } from "@sealane/records";
import { splitLines } from "./lines.ts";

/** One JSON object of the input, or the reason why a line is not one. */
export type Entry = { line: number } & ({ value: Record<string, unknown> } | { value?: undefined; fault: string });

const TOO_LONG = `is longer than ${LIMITS.lineBytes / MIB} MiB. Put large text in a file, and name it in a *_file field.`;
const ONE_A_LINE = "Write one object a line; jq -c does that.";

// jq and editors leave the outer brackets of a pretty-printed value alone at the left margin.
const OPENS_VALUE = /^(\{|\[\s*\{?)\s*$/;
const CLOSES_VALUE = /^(\]|\}\s*\]?)\s*$/;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Reads NDJSON, pretty-printed objects or an array of objects. A bad line spoils only itself. */
export async function* readEntries(input: AsyncIterable<Buffer>): AsyncGenerator<Entry> {
  let line = 0;
  let open: { line: number; text: string } | undefined;
  for await (const bytes of splitLines(input, LIMITS.lineBytes)) {
    line += 1;
    const text = bytes && decode(bytes);
    if (text === undefined || (open && open.text.length > LIMITS.lineBytes)) {
      yield { line, fault: bytes && !text ? "is not UTF-8. Save the file as UTF-8." : TOO_LONG };
      // Without this line, the value around it would parse as another job.
      open &&= { line: open.line, text: "\0" };
    } else if (open && isWholeObject(text)) {
      yield* parse(open.text, open.line);
      yield* parse(text, line);
      open = undefined;
    } else if (open) {
      open.text += `\n${text}`;
      if (!CLOSES_VALUE.test(text) || (open.text.startsWith("[") && !text.includes("]"))) continue;
      yield* parse(open.text, open.line);
      open = undefined;
    } else if (OPENS_VALUE.test(text)) {
      open = { line, text };
    } else if (text.trim()) {
      yield* parse(text, line);
    }
  }
  if (open) yield* parse(open.text, open.line);

  // A stray "{" must not swallow the NDJSON lines after it.
  function isWholeObject(text: string): boolean {
    return open?.text.trim() === "{" && /^\{.*\}\s*$/s.test(text);
  }
}

export function valueOf(entry: Entry): Record<string, unknown> {
  if (entry.value) return entry.value;
  throw new SealaneError("invalid_input", entry.fault);
}

function decode(bytes: Buffer): string | undefined {
  try {
    return utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

function parse(text: string, line: number): Entry[] {
  let parsed: unknown;
  try {
    parsed = parseStrictJson(text, LIMITS.depth);
  } catch (error) {
    const fault = messageOf(error);
    return [{ line, fault: fault.startsWith("is not JSON") ? `${fault}. ${ONE_A_LINE}` : `${fault}.` }];
  }
  return (Array.isArray(parsed) && parsed.length > 0 ? parsed : [parsed]).map((value: unknown): Entry => {
    if (typeof value !== "object" || !value || Array.isArray(value)) {
      return { line, fault: `is not a JSON object. ${ONE_A_LINE}` };
    }
    return { line, value: value as Record<string, unknown> };
  });
}
