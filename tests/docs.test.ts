import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { configSchema, jobSchema } from "../packages/records/src/index.ts";
import { tool as sealane } from "../tools/sealane/src/index.ts";
import { useScriptedGateway } from "./support/agents.ts";
import { FIX, makeWorld, RANGE_PROJECT, ROOT } from "./support/world.ts";

const PAGES = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const blocksOf = (page, language) =>
  [...read(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)].filter(([, own]) => own === language).map(([, , text]) => text);

function scriptedAgent({ bytes, turn }) {
  if (bytes.includes("Review the uncommitted change")) return { text: '{"approve": true}' };
  if (turn > 0) return { text: "Done." };
  const isFirstTry = bytes.includes("range() inclusive") && !bytes.includes("these tests fail");
  return { shell: isFirstTry ? "echo // inclusive >> src/range.js" : FIX };
}

/** Runs a page's commands as they stand, with the real agents. A scripted gateway stands in for the vendor's. */
async function runPage(t, page, before = "") {
  const world = makeWorld(t);
  world.repo({ ...RANGE_PROJECT, "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }' });
  const model = await useScriptedGateway(t, world, scriptedAgent);
  world.write({
    "repo/issues.json": JSON.stringify([{ number: 7, title: "range() is short", body: "It's `1` off." }]),
  });
  const prelude = `set -euo pipefail; cd repo; export SEALANE_CONFIG=../sealane.json
    route() { jq -c '.agent.gateway = if .agent.backend == "claude" then "scripted-anthropic" else "scripted" end'; }
    sealane() {
      if [ "$1" = run ] && [ "\${2:-}" != jobs.ndjson ]; then route | command sealane "$@"; return; fi
      command sealane "$@"
      if [ "$1" = init ]; then route < jobs.ndjson > routed && mv routed jobs.ndjson; fi
    }`;
  const { exitCode, stdout, stderr } = await world.sh([prelude, before, ...blocksOf(page, "sh")].join("\n"), {
    timeout: 400_000,
  });
  assert.equal(exitCode, 0, stderr);
  return {
    world,
    stdout,
    model,
    branches: world.git("branch", "--list", "sealane/*", "--format=%(refname:short)").split("\n"),
  };
}

test("the README's commands take a repository to a verified branch, and the rerun asks the model nothing", async (t) => {
  const { branches, model, stdout } = await runPage(t, "README.md");
  assert.deepEqual([branches, model.requests.length], [["sealane/first"], 2]);
  assert.match(stdout, /^true$/m);
});

test("the recipes work as they are written", async (t) => {
  const { world, branches, stdout } = await runPage(t, "docs/recipes.md", "sealane init");
  assert.deepEqual(branches, ["sealane/best-first", "sealane/hard", "sealane/issue-7", "sealane/split"]);
  assert.match(world.git("show", "sealane/hard:src/range.js"), /from \+ 1 .*\n\/\/ inclusive$/);
  assert.match(stdout, /^hard: inherited_failures: /m);
});

test("the table of codes matches the code", async () => {
  const { stdout } = await execa(process.execPath, ["--import", "tsx", "scripts/codes-page.ts"], { cwd: ROOT });
  assert.equal(read("docs/codes.md"), `${stdout}\n`, "Run make docs.");
});

test("the job reference names every field, and its examples are valid", () => {
  const { agent, verify, setup } = jobSchema.shape;
  const shapes = [jobSchema, agent, verify.def.innerType, setup.def.innerType, configSchema].map(({ shape }) => shape);
  const page = read("docs/jobs.md");
  const unnamed = shapes
    .flatMap(Object.keys)
    .filter((field) => field !== "$schema" && !new RegExp(`[\`{ ]${field}[\`,}]`).test(page));
  assert.deepEqual(unnamed, []);

  const [job, config] = blocksOf("docs/jobs.md", "json").map((text) => JSON.parse(text));
  assert.deepEqual([jobSchema.safeParse(job).error, configSchema.safeParse(config).error], [undefined, undefined]);
});

test("the manual names every command and flag", async () => {
  const tools = [
    sealane,
    ...(await Promise.all(Object.values(sealane.tools).map(async (load) => (await load()).tool))),
  ];
  const commands = tools.flatMap((tool) => tool.commands);
  const names = commands.flatMap(({ usage, options = {} }) => [
    ...(usage.match(/^[\w-]+/g) ?? []),
    ...Object.keys(options).map((flag) => `--${flag}`),
  ]);
  const manual = PAGES.map(read).join("\n");
  assert.deepEqual(
    names.filter((name) => !new RegExp(`[\` [(]${name}(?![\\w-])`).test(manual)),
    [],
  );
});

test("every link in the manual leads to a file and its heading, and the README lists every page", () => {
  const linksOf = (page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, to, anchor]) => ({
      file: to ? join(dirname(page), to) : page,
      anchor,
    }));
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const isBroken = ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor));
  assert.deepEqual(["README.md", "CHANGELOG.md", ...PAGES].flatMap(linksOf).filter(isBroken), []);

  const listed = linksOf("README.md").map(({ file }) => file);
  assert.deepEqual(
    PAGES.filter((page) => !listed.includes(page)),
    [],
  );
});
