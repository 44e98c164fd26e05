const VALUE_LENGTH = 10_000;

/**
 * The commands that `make` would run for these targets, or for the first one, read without running anything.
 * Plain variables are expanded, and an included file shows as a further `make -f`.
 */
export function recipesOf(makefile: string, targets: readonly string[]): string {
  const variables = new Map([
    ["MAKE", "make"],
    ["CURDIR", "."],
  ]);
  const expand = (text: string): string =>
    text.replace(/\$[({](\w+)[)}]/g, (_, name: string) => variables.get(name) ?? `\${${name}}`);
  const rules = new Map<string, { needs: string; recipe: string[] }[]>();
  const included: string[] = [];
  let recipe: string[] = [];

  for (const line of makefile.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const [, name, value = ""] = /^(?:export )?(\w+)\s*[:?]*=\s*(.*)/.exec(line) ?? [];
    const [, heads, needs = "", inline] = /^([^\s#:=][^:=]*)::?([^;#]*)(?:;(.*))?/.exec(line) ?? [];
    if (line.startsWith("\t")) recipe.push(line);
    else if (name) variables.set(name, expand(value).slice(0, VALUE_LENGTH));
    else if (/^[-s]?include\s/.test(line)) included.push(...wordsOf(expand(line)).slice(1));
    else if (heads) {
      recipe = inline ? [inline] : [];
      for (const head of wordsOf(expand(heads))) rules.set(head, [...(rules.get(head) ?? []), { needs, recipe }]);
    }
  }

  const first = [...rules.keys()].filter((name) => !/^\.|%/.test(name)).slice(0, 1);
  const reached = new Set(targets.length > 0 ? targets : first);
  const commands: string[] = [];
  for (const target of reached) {
    for (const rule of rules.get(target) ?? []) {
      for (const need of wordsOf(expand(rule.needs))) reached.add(need);
      // A variable may name another that is set further down.
      for (const line of rule.recipe) commands.push(expand(expand(line)).replace(/^[\s@+-]+/, ""));
    }
  }
  const includes = included.map((file) => `make -f ${file} ${[...reached].toSorted().join(" ")}`);
  return [...includes, ...commands].map((line) => `(${line.replaceAll("$$", "$")})`).join("\n");
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
