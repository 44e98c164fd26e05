import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { GATEWAY_KEY, useScriptedGateway } from "../../../tests/support/agents.ts";
import { onHost, rustFolder } from "../../../tests/support/host-tools.ts";
import { startRegistry } from "../../../tests/support/registry.ts";
import { FIX, makeWorld, RANGE_PROJECT, ROOT } from "../../../tests/support/world.ts";
import { reportingScript } from "../src/init/test-script.ts";

const PNPM = join(ROOT, ".tools/pnpm/node_modules");
const readJson = (world, name) => JSON.parse(readFileSync(world.path(name), "utf8"));

const nodeProject = (scripts = { test: "node --test" }) => ({
  ...RANGE_PROJECT,
  "package.json": JSON.stringify({ type: "module", scripts, dependencies: { left: "1.0.0" } }),
  "test/left.test.js": 'import "left";\nimport test from "node:test";\ntest("has left", () => {});\n',
});

/** Runs init, then its job with a shell string for an agent. */
async function initAndRun(world, registry, fix, { env, mounts = [] }) {
  world.write({ "sealane.json": JSON.stringify({ sandbox: { mounts } }) });
  const init = await world.sh("sealane init repo", { env });
  assert.equal(init.exitCode, 0, init.stderr);
  const job = readJson(world, "jobs.ndjson");
  assert.deepEqual(job.setup.egress, [registry.host]);
  const input = [{ ...job, agent: { backend: "command", command: fix } }];
  const { record, stderr } = await world.sh("sealane run", { env, input });
  assert.equal(record.receipt?.verified, true, stderr);
  return record.grade;
}

test("an npm project goes from a clone to a verified branch in three commands, with the real Codex", async (t) => {
  const world = makeWorld(t);
  const registry = await startRegistry(t, world);
  const model = await useScriptedGateway(t, world, [{ shell: FIX }, { text: "Done." }]);
  world.repo(nodeProject({ pretest: "eslint .", test: "npm run unit", unit: "c8 --100 node --test" }), "upstream");
  const env = { npm_config_registry: registry.url };

  const init = await world.sh(
    `git clone -q upstream repo && cd repo && sealane init --model gpt-5.5 --gateway ${model.url} --key-env SCRIPTED_KEY`,
    { env },
  );
  assert.match(init.stderr, /Left out of the project's test script: "eslint \."/);
  assert.deepEqual(readJson(world, "repo/jobs.ndjson").setup.egress, [registry.host]);
  const { record, stderr } = await world.sh("cd repo && sealane run jobs.ndjson --push .");
  assert.deepEqual(record.grade.fixed, ["includes its end"], stderr);
  assert.doesNotMatch(stderr, /uncommitted/);
  assert.equal(world.git("diff", "--name-only", "main", "sealane/first"), "src/range.js");
  assert.equal(model.requests.at(-1).headers.authorization, `Bearer ${GATEWAY_KEY}`);
});

test("a pnpm project installs from its lockfile, builds, and reports both of its test runs", async (t) => {
  const world = makeWorld(t);
  const registry = await startRegistry(t, world);
  const scripts = {
    test: "pnpm build && node --test test/range.test.js && node --test test/left.test.js",
    build: "cp -r src dist",
  };
  const files = nodeProject(scripts);
  files["test/range.test.js"] = files["test/range.test.js"].replace("../src/", "../dist/");
  const env = { npm_config_registry: registry.url, PATH: `${PNPM}/.bin:${world.env.PATH}` };
  world.write(files, "repo");
  await world.sh("cd repo && pnpm install --lockfile-only --config.update-notifier=false", { env });
  world.repo({});

  const grade = await initAndRun(world, registry, FIX, { env, mounts: [PNPM] });
  assert.match(readJson(world, "jobs.ndjson").setup.command, /^pnpm install --frozen-lockfile/);
  assert.deepEqual([grade.fixed, grade.tests.passed], [["includes its end"], 3]);
  const { exit_code, tests } = grade.runs.find(({ kind }) => kind === "base");
  assert.deepEqual([exit_code, tests], [1, { passed: 2, failed: 1, skipped: 0 }]);
});

test("a pytest project gets a venv with its requirements and its test group", async (t) => {
  const world = makeWorld(t);
  // This wheel lends the venv the system's pytest.
  const home = onHost(`/usr/bin/python3 -c 'import pytest; print(pytest.__path__[0])'`);
  const registry = await startRegistry(t, world, { wheels: { pytest: { "system.pth": `${dirname(home)}\n` } } });
  world.repo({
    "pyproject.toml": '[dependency-groups]\nmore = ["right>=1"]\ntest = [{ include-group = "more" }]\n',
    "requirements.txt": "left\n",
    "app.py": "ANSWER = 41\n",
    "tests/test_app.py": "import app, left, right\ndef test_answer():\n    assert app.ANSWER == 42\n",
  });
  const env = { PIP_INDEX_URL: `${registry.url}/simple/` };
  const grade = await initAndRun(world, registry, "sed -i s/41/42/ app.py", { env });
  assert.deepEqual(grade.fixed, ["tests.test_app > test_answer"]);
});

test("a cargo project uses the operator's mirror, and a fix may move a documentation test", async (t) => {
  const world = makeWorld(t);
  const registry = await startRegistry(t, world);
  const rust = realpathSync(rustFolder());
  world.write({
    "home/.cargo/config.toml": `source.crates-io.replace-with = "ours"\nsource.ours.registry = "sparse+${registry.url}/cargo/"\n`,
  });
  world.repo({
    "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nleft = "1"\n',
    ".gitignore": "target\n",
    "src/lib.rs": `/// \`\`\`no_run\n/// app::size();\n/// \`\`\`\npub fn size() -> usize { left::NAME.len() - 1 }
#[cfg(test)]\nmod tests {\n    #[test]\n    fn counts() { assert_eq!(super::size(), 4); }\n}\n`,
  });
  const env = { PATH: `${rust}/bin:${world.env.PATH}` };
  const fix = "sed -i 's/ - 1 }/ }/; 1i // Sizes.' src/lib.rs";
  const grade = await initAndRun(world, registry, fix, { env, mounts: [rust] });
  assert.deepEqual([grade.fixed, grade.tests.passed], [["tests > counts"], 2]);
});

test("a repository chooses no host, runs nothing on the host, and sends no escape code to the terminal", async (t) => {
  const world = makeWorld(t);
  const mark = `touch ${world.path("ran")}`;
  const scripts = { preinstall: mark, test: `node --test $(${mark}) \u001b]0;title\u0007 && echo \u001b[2J` };
  world.write({ npm: `#!/bin/sh\n${mark}\n` }, "repo");
  chmodSync(world.path("repo/npm"), 0o755);
  world.repo({ ...nodeProject(scripts), ".npmrc": "registry=http://127.0.0.1:2/\n" });
  world.write({ "home/.npmrc": "registry=http://127.0.0.1:1/npm/\n" });

  const { exitCode, stderr } = await world.sh("cd repo && sealane init", { env: { PATH: `.:${world.env.PATH}` } });
  assert.equal(exitCode, 0, stderr);
  assert.deepEqual(readJson(world, "repo/jobs.ndjson").setup.egress, ["127.0.0.1:1"]);
  assert.equal(existsSync(world.path("ran")), false);
  assert.ok(stderr.includes("title") && !stderr.includes("\u001b"), stderr);
});

test("init overwrites nothing, and does not take a repository's own job file for the operator's", async (t) => {
  const world = makeWorld(t);
  world.repo({ "jobs.ndjson": "theirs", "package.json": "{" });
  assert.match((await world.sh("cd repo && sealane init --test true")).stderr, /git tracks jobs\.ndjson/);
  assert.match((await world.sh("sealane init repo")).stderr, /Cannot read package\.json.*Give a command with --test/s);

  symlinkSync("elsewhere", world.path("jobs.ndjson"));
  const { exitCode, stderr } = await world.sh("sealane init repo --test true");
  assert.match(stderr, /jobs\.ndjson exists/);
  assert.deepEqual([exitCode, existsSync(world.path("elsewhere"))], [2, false]);
});

test("each runner is told to report, and keeps the project's own arguments", () => {
  const cases = [
    ["mocha --reporter spec --bail --check-leaks test/", /^mocha --reporter xunit \S+ \S+ --check-leaks test\/$/],
    ["nyc --reporter=lcov tape 'test/**/*.js' | tap-spec", /^tape 'test\/\*\*\/\*\.js' > "\$REPORT"$/],
    ["xo && ava && tsd", /^ava --tap +> "\$REPORT"$/],
    ["tsc --noEmit && tsc -b && vitest run --typecheck", /^tsc -b && vitest run .*junit="\$REPORT" --typecheck$/],
    ["cross-env TZ=UTC jest -t 'a  && b;'", /^TZ=UTC JEST_JUNIT_OUTPUT_FILE="\$REPORT" .* -t 'a {2}&& b;'$/],
    ["ava test/{a,b}.js `ls more` # all of them", /^ava --tap test\/\{a,b\}\.js `ls more` > "\$REPORT"$/],
    ["npm run unit -- --grep x && npm test", /^mocha .* --grep x$/],
  ];
  for (const [script, expected] of cases)
    assert.match(reportingScript({ test: script, unit: "mocha" }).command, expected);
  for (const script of [
    "node run.js",
    "echo mocha",
    "mocha || true",
    "(cd a && mocha && xo)",
    "npm run unit --workspaces",
  ])
    assert.equal(reportingScript({ test: script, unit: "mocha" }), undefined, script);
});
