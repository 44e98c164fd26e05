import { messageOf } from "./error.ts";

/**
 * Reads only JSON that every parser reads in the same way. Otherwise it throws a message that goes on from a
 * subject, as in "the config has a key twice in one object".
 */
export function parseStrictJson(text: string, maxDepth: number): unknown {
  const writtenKeys = countWrittenKeys(text, maxDepth);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    // V8 may quote the input, which can hold anything.
    throw new Error(`is not JSON (${messageOf(cause).replace(/, (\.\.\.)?".*/s, "")})`, { cause });
  }
  if (countKeys(value) !== writtenKeys) throw new Error("is ambiguous: an object has a key twice");
  return value;
}

// In valid JSON, each colon outside a string follows one key.
function countWrittenKeys(text: string, maxDepth: number): number {
  let [keys, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ":") keys++;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > maxDepth) {
      throw new Error(`nests deeper than ${maxDepth} levels`);
    }
  }
  return keys;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value);
  return children.reduce((sum: number, child) => sum + countKeys(child), Array.isArray(value) ? 0 : children.length);
}
