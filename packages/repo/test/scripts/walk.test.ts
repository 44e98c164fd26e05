import assert from "node:assert/strict";
import { posix } from "node:path";
import test from "node:test";
import { callsOf, leadsOf, pipelinesOf, ScriptWalk } from "../../src/index.ts";

/** Walks with the plainest guide, and gives every command that it met. */
async function commandsRunBy(text, files = {}) {
  const met = [];
  await new ScriptWalk({
    leadsIn(script) {
      const commands = pipelinesOf(script.text)
        .flat()
        .filter(({ words }) => words.length > 0);
      for (const { words } of commands) met.push(words.join(" "));
      return commands.flatMap(({ words }) => callsOf(words)).flatMap(leadsOf);
    },
    open: async (lead) =>
      lead.files
        .map((file) => posix.join(lead.folder, file))
        .flatMap((path) => (path in files ? { path, text: files[path] } : [])),
  }).follow({ text, folder: "." });
  return met;
}

test("words lose their quotes, redirections and comments, and a substitution is a command too", async () => {
  assert.deepEqual(await commandsRunBy(`a 'b; c' "d \\" e" 2>&1 >out {x,y} # f\n{ g $(h i) \\\r\n \`j\`; } | k <in`), [
    'a b; c d \\" e {x,y}',
    "h i",
    "j",
    "g $(h i) `j`",
    "k",
  ]);
});

test("a command starts the programs behind its wrappers", () => {
  for (const [command, names] of Object.entries({
    "CI=1 timeout 60 uv run python -m coverage run -m pytest": "python coverage pytest",
    "pnpm exec ${BIN}tsx a.ts": "pnpm tsx",
    "node node_modules/mocha/bin/mocha.js": "node mocha",
    "xvfb-run -a eslint src/a.js": "eslint",
  })) {
    assert.equal(
      callsOf(command.split(" "))
        .map(({ name }) => name)
        .join(" "),
      names,
    );
  }
});

test("a makefile's variable is expanded, whichever blanks stand before its operator", async () => {
  for (const assignment of ["RUN=", "RUN := ", "RUN\t:= ", "export RUN \t= ", "RUN \\\n  = "])
    assert.deepEqual(await commandsRunBy("make", { Makefile: `${assignment}go\nt:\n\t$(RUN)\n` }), ["make", "go"]);
});

test("the walk passes through hooks, targets, includes and shell scripts, each once", async () => {
  const met = await commandsRunBy("sh -ec 'npm t'", {
    "package.json": JSON.stringify({ scripts: { pretest: "before", test: "run-s u:*", "u:a": "make t", start: "no" } }),
    Makefile: "NEEDS = a\nNEEDS += b\ninclude more.mk\nt: $(NEEDS)\nother:\n\tno\n",
    "more.mk": "b:\n\t@./go\n",
    go: "#!/bin/sh\nlast; ./go; npm test",
  });
  assert.deepEqual(met.slice(1), ["npm t", "before", "run-s u:*", "make t", "./go", "last", "./go", "npm test"]);
});

test("hostile text costs time in proportion to its length", async () => {
  const TIMES = 50_000;
  const names = Array.from({ length: TIMES }, (_, at) => `n${at}`).join(" ");
  const makefiles = [
    `A = ${"$(B)".repeat(2000)}\nB = ${"b".repeat(9000)}\nt:\n\t${"$(A)".repeat(TIMES)}`,
    `t: ${names}\n${names}:\n${"\ta\n".repeat(TIMES)}`,
    `t: ${names}\ninclude ${names}\n${"t:\n".repeat(TIMES)}`,
  ];
  const scripts = ["${", "$(", "(", '"\\', "`$(", "npm ", "python -m ", "sh -o ", "make -f a "].map((part) =>
    part.repeat(TIMES),
  );
  for (const [text, Makefile = ""] of [
    ...scripts.map((each) => [each]),
    ...makefiles.map((each) => ["make t", each]),
  ]) {
    const started = process.cpuUsage();
    await commandsRunBy(text, { Makefile });
    assert.ok(process.cpuUsage(started).user < 5e6, (Makefile || text).slice(0, 20));
  }
});
