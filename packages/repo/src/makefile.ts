/** The recipes that `make` would run for these targets, or for the first one. Plain variables are expanded. */
export function recipesOf(makefile: string, targets: string[]): string {
  const variables = new Map([
    ["MAKE", "make"],
    ["CURDIR", "."],
  ]);
  const rules = new Map<string, { needs: string[]; recipe: string[] }>();
  const expand = (text: string): string =>
    text.replace(/\$[({](\w+)[)}]/g, (whole, name: string) => variables.get(name) ?? whole).replaceAll("$$", "$");
  let current: string[] = [];

  for (const line of makefile.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const [, name, value = ""] = /^(?:export )?(\w+)\s*[:?]?=\s*(.*)/.exec(line) ?? [];
    const [, heads, needs = "", inline] = /^([^\s#:=][^:=]*)::?([^;#]*)(?:;(.*))?/.exec(line) ?? [];
    if (line.startsWith("\t")) current.push(line.replace(/^[\s@+-]+/, ""));
    else if (name) variables.set(name, expand(value).slice(0, 10_000));
    else if (heads) {
      current = inline ? [inline.replace(/^[\s@+-]+/, "")] : [];
      for (const head of expand(heads).trim().split(/\s+/)) {
        const known = rules.get(head);
        const recipe = known?.recipe.length ? known.recipe : current;
        rules.set(head, { needs: [...(known?.needs ?? []), ...expand(needs).split(/\s+/)], recipe });
      }
    }
  }

  const reached = new Set(
    targets.length > 0 ? targets : [...rules.keys()].filter((name) => !/^\.|%/.test(name)).slice(0, 1),
  );
  for (const target of reached) for (const need of rules.get(target)?.needs ?? []) reached.add(need);
  return [...reached]
    .flatMap((target) => rules.get(target)?.recipe ?? [])
    .map((line) => `(${expand(line)})`)
    .join("\n");
}
