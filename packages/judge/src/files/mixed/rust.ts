import type { Merge } from "./merge.ts";

interface Item {
  /** Its kind and name, and which of that name it is. */
  key: string;
  start: number;
  end: number;
}

const NOT_CODE =
  /\/\/[^\n]*|\/\*.*?(?:\*\/|$)|\bb?r(#*)".*?(?:"\1|$)|"(?:\\.|[^"\\])*"?|'(?:\\.[^'\n]{0,8}|[^'\\])'/gsu;
const ATTRIBUTES = /(?:#\[(?:[^[\]]|\[[^[\]]*\])*\]\s*)+/g;
const FOR_TESTS = /#\[\s*(cfg\s*\(\s*(all\s*\(\s*)?test\b|(\w+::)*(test|rstest|test_case)\b)/;

/** Puts back the `#[cfg(test)]` items and `#[test]` functions that stand among the code. New ones stay. */
export const rustSource: Merge = ({ judge, agent }) => {
  const wanted = new Map(itemsOf(judge).map((item) => [item.key, item]));
  let [merged, from] = ["", 0];
  for (const { key, start, end } of itemsOf(agent)) {
    const original = wanted.get(key);
    if (!original) continue;
    merged += agent.slice(from, start) + judge.slice(original.start, original.end);
    from = end;
    wanted.delete(key);
  }
  // A helper that was nested in a block has no place to go back to, and an import may have become a real one.
  const lost = [...wanted.values()].filter(
    ({ key, start }) => (start === 0 || judge[start - 1] === "\n") && /^(mod|fn) /.test(key),
  );
  return merged + agent.slice(from) + lost.map(({ start, end }) => `\n${judge.slice(start, end)}\n`).join("");
};

function itemsOf(source: string): Item[] {
  const code = source.replace(NOT_CODE, (found) => " ".repeat(found.length));
  const items: Item[] = [];
  const seen = new Map<string, number>();
  for (const { 0: attributes, index: start } of code.matchAll(ATTRIBUTES)) {
    if (start < (items.at(-1)?.end ?? 0) || !FOR_TESTS.test(attributes)) continue;
    const body = start + attributes.length;
    const end = endOfItem(code, body);
    const head = code.slice(body, Math.min(end, body + 200));
    const name = /^(?:pub\S*\s+|async\s+)*((?:mod|fn) \w+)/.exec(head)?.[1] ?? head.split("{")[0] ?? "";
    seen.set(name, (seen.get(name) ?? 0) + 1);
    items.push({ key: `${name} ${seen.get(name)}`, start, end });
  }
  return items;
}

function endOfItem(code: string, from: number): number {
  let depth = 0;
  for (let at = from; at < code.length; at++) {
    const character = code.charAt(at);
    if ("{[(".includes(character)) depth += 1;
    else if ("}])".includes(character)) depth -= 1;
    if (depth < 0) return at;
    if (depth === 0 && "};".includes(character)) return at + 1;
  }
  return code.length;
}
