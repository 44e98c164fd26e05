import type { Merge } from "./merge.ts";

/** Finds documentation in a source, and the examples within it that a runner runs. */
interface Syntax {
  /** Its groups are `docs` and, unless the module is what it documents, `name`. */
  documented: RegExp;
  example: RegExp;
}

export const pythonDoctests = restoring({
  documented:
    /(?:\b(?:def|class) +(?<name>\w+)(?:[^:()]|\((?:[^()]|\([^()]*\))*\)){0,200}:\s*|^(?:#.*\n|\s)*)(?<docs>[ru]?("""|''')[^]*?\3)/dg,
  example: />>>.*(?:\n[ \t]*(?!>>>)\S.*)*/g,
});

export const rustDoctests = restoring({
  documented: /(?<docs>(?:^[ \t]*\/\/[/!].*\n)+)(?=(?:[ \t]*#\[.*\n)*(?<name>[^\n(<{=;]*))/dgm,
  example: /```[^]*?```/g,
});

/** Puts back the documentation in which an example was changed or dropped. Prose and new examples are the agent's. */
function restoring({ documented, example }: Syntax): Merge {
  const examplesOf = (docs: string): string[] =>
    (docs.replace(/("""|''')$/, "").match(example) ?? []).map((each) => each.replace(/\s+/g, " ").trim());
  const blocksOf = (source: string): Map<string, [start: number, end: number]> => {
    const [blocks, seen] = [new Map<string, [number, number]>(), new Map<string, number>()];
    for (const { groups: { name = "" } = {}, indices } of source.matchAll(documented)) {
      seen.set(name, (seen.get(name) ?? 0) + 1);
      blocks.set(`${name} ${seen.get(name)}`, indices?.groups?.docs ?? [0, 0]);
    }
    return blocks;
  };

  return ({ judge, agent }) => {
    if (judge.search(example) === -1) return agent;
    const [originals, present] = [blocksOf(judge), blocksOf(agent)];
    const kept = new Set([...present.values()].flatMap((range) => examplesOf(agent.slice(...range))));
    let [merged, from] = ["", 0];
    for (const [key, [start, end]] of present) {
      const original = judge.slice(...(originals.get(key) ?? [0, 0]));
      if (examplesOf(original).every((each) => kept.has(each))) continue;
      merged += agent.slice(from, start) + original;
      from = end;
    }
    return merged + agent.slice(from);
  };
}
