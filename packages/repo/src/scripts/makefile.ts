import { joined, makeLinesOf } from "./make-lines.ts";

interface Rule {
  needs: string;
  recipe: string[];
}

interface Recipes {
  /** As one shell string. */
  commands: string;
  includes: string[];
  /** Those asked for and all that they need, for which an included file may have more rules. */
  targets: string[];
  /** All that the file has a rule for, and those that it declares to be no files. */
  heads: string[];
  phony: string[];
}

// A few variables that name each other can unfold without end.
const VALUE_LENGTH = 10_000;
const MAX_EXPANSION = 2_000_000;

/** What `make` would run for these targets, or for the first one. Only plain variables are expanded. */
export function recipesOf(makefile: string, targets: readonly string[]): Recipes {
  const variables = new Map(Object.entries({ MAKE: "make", CURDIR: "." }));
  let room = MAX_EXPANSION;
  const expand = (text: string): string =>
    text.replace(/\$[({](\w+)[)}]/g, (_, name: string) => {
      const value = variables.get(name);
      return value !== undefined && (room -= value.length) > 0 ? value : `\${${name}}`;
    });
  const wordsOf = (text: string): string[] => expand(text).match(/\S+/g) ?? [];
  const rules = new Map<string, Set<Rule>>();
  const includes: string[][] = [];
  let recipe: string[] = [];

  for (const { text, head, isRecipe, isRule, isInclude, variable, operator } of makeLinesOf(makefile)) {
    const rest = joined(text.slice(head.length)).trim();
    if (isRecipe) recipe.push(rest);
    // An indented one is in a conditional, and no branch is known to hold.
    else if (variable && !head.startsWith(" ")) {
      const value = operator === "+" && variables.has(variable) ? `$(${variable}) ${rest}` : rest;
      variables.set(variable, expand(value).slice(0, VALUE_LENGTH));
    } else if (isInclude) includes.push(namesIn(expand(joined(text).replace(/#.*/s, ""))).slice(1));
    else if (isRule) {
      const [, needs = "", inline] = /^([^;#]*)(?:;(.*))?/.exec(rest) ?? [];
      const rule = { needs, recipe: (recipe = inline ? [inline] : []) };
      for (const name of wordsOf(joined(head).replace(/::?$/, "")))
        rules.set(name, (rules.get(name) ?? new Set<Rule>()).add(rule));
    }
  }

  const first = [...rules.keys()].filter((name) => !/^\.|%/.test(name)).slice(0, 1);
  const reached = new Set(targets.length > 0 ? targets : first);
  const used = new Set<Rule>();
  for (const target of reached) {
    for (const rule of rules.get(target) ?? []) {
      if (!used.has(rule)) for (const need of wordsOf(rule.needs)) reached.add(need);
      used.add(rule);
    }
  }
  const shells = [...used].flatMap((rule) => {
    // A variable may name another that is set further down.
    const lines = rule.recipe.map((line) => expand(expand(line)).replace(/^[\s@+-]+/, ""));
    return rules.has(".ONESHELL") ? lines.join("\n") : lines;
  });
  const commands = shells.map((text) => `(${text.replaceAll("$$", "$")}\n)`).join("\n");
  const phony = [...(rules.get(".PHONY") ?? [])].flatMap(({ needs }) => wordsOf(needs));
  return { commands, includes: includes.flat(), targets: [...reached].toSorted(), heads: [...rules.keys()], phony };
}

/** `$(wildcard a b)` gives its patterns. Any other call stays one word, as what it is given are not the names. */
function namesIn(line: string): string[] {
  const names = [""];
  let depth = 0;
  for (const [token] of line.matchAll(/\$\((?:wildcard|sort) |[^$()\s]+|[^]/g)) {
    if (depth === 0 && /^(\s|\)|\$\(.*)$/.test(token)) names.push("");
    else {
      depth += Number(token.includes("(")) - Number(token === ")");
      names.push(names.pop() + token);
    }
  }
  return names.filter(Boolean);
}
