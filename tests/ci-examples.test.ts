import assert from "node:assert/strict";
import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { parse, stringify } from "yaml";
import { BIN, makeWorld, ROOT, toLines } from "./support/world.ts";

const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

/** A repository, and a job that passes and one that does not. Their check is an exit code, which is quick. */
function makeBatch(t) {
  const world = makeWorld(t);
  world.repo();
  const verify = { command: "grep -q 'from + 1' src/range.js" };
  const idle = { id: "idle", agent: { backend: "command", command: "true" }, verify };
  world.write({ "jobs.ndjson": toLines([world.job({ verify }), world.job(idle)]) });
  return Object.assign(world, { read: (name) => readFileSync(world.path(name), "utf8") });
}

/** Runs the action's steps as a runner does. A step with an `if` also runs after one has failed, once the host is checked. */
async function runAction(world, inputs) {
  const values = new Map(
    Object.entries(ACTION.inputs).map(([name, input]) => [`inputs.${name}`, inputs[name] ?? input.default]),
  );
  const files = { GITHUB_OUTPUT: "output", GITHUB_PATH: "path", GITHUB_STEP_SUMMARY: "summary" };
  world.write(Object.fromEntries(Object.values(files).map((name) => [name, ""])));
  const results = [];
  for (const step of ACTION.runs.steps) {
    if (step.if ? !values.get("steps.host.succeeded") : results.some(({ exitCode }) => exitCode)) continue;
    const own = Object.entries(step.env ?? {}).map(([name, value]) => [name, values.get(value.slice(4, -3))]);
    const PATH = [world.read("path").trim(), ...world.env.PATH.split(":").filter((folder) => folder !== BIN)];
    const runner = { ...files, GITHUB_ACTION_PATH: ROOT, RUNNER_TEMP: world.dir, PATH: PATH.filter(Boolean).join(":") };
    results.push(await world.sh(`set -eo pipefail\n${step.run}`, { env: { ...runner, ...Object.fromEntries(own) } }));
    values.set(`steps.${step.id}.succeeded`, results.at(-1).exitCode === 0);
    for (const [, name, value] of world.read("output").matchAll(/(\w+)=(.*)/g))
      values.set(`steps.install.outputs.${name}`, value);
  }
  return {
    results,
    exitCodes: results.map(({ exitCode }) => exitCode),
    folder: values.get("steps.install.outputs.folder"),
  };
}

test("the example Makefile checks, runs, reports and pushes, and fails while a job is not verified", async (t) => {
  const world = makeBatch(t);
  copyFileSync(join(ROOT, "examples/Makefile"), world.path("Makefile"));
  const all = await world.sh("make check all");
  assert.deepEqual([all.exitCode, /1 of 2 jobs verified/.test(all.stdout)], [2, true], all.stderr);
  assert.match(world.read("out/report.html"), /<h1>1 of 2 jobs verified/);

  const one = await world.sh("head -1 jobs.ndjson > 'one job' && make all push JOBS='one job'");
  assert.equal(one.exitCode, 0, one.stderr);
  assert.equal(world.git("branch", "--list", "sealane/*").trim(), "sealane/fix");
});

test("the action runs a batch, pushes, writes its summary and files, and takes its inputs as data", async (t) => {
  const world = makeBatch(t);
  const [jobs, config] = ["-my jobs; $(touch planted)", "my * config`touch planted`"];
  world.write({ [jobs]: world.read("jobs.ndjson"), [config]: "{}" });

  const { results, exitCodes, folder } = await runAction(world, { jobs, config, push: "." });
  assert.deepEqual(exitCodes, [0, 0, 0, 1, 0], results.map(({ stderr }) => stderr).join("\n"));
  assert.match(results[3].stderr, /^::stop-commands::(\S{36})\n[^]*empty_patch[^]*\n::\1::$/);
  assert.match(world.read("summary"), /^## Sealane: 1 of 2 jobs verified, 1 failed/);
  assert.deepEqual(readdirSync(folder), ["evidence.tar", "junit.xml", "records.ndjson", "report.html"]);
  assert.equal(world.git("branch", "--list", "sealane/*").trim(), "sealane/fix");
  assert.equal(existsSync(world.path("planted")), false);
});

test("with exit-zero, a job that is not verified does not fail the action", async (t) => {
  const { exitCodes } = await runAction(makeBatch(t), { jobs: "jobs.ndjson", "exit-zero": "true" });
  assert.deepEqual(exitCodes, [0, 0, 0, 0, 0]);
});

test("the action loads an AppArmor profile only where bubblewrap is refused", async (t) => {
  const world = makeBatch(t);
  const standIn = (name, script) => {
    world.write({ [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
    chmodSync(world.path("bin", name), 0o755);
  };
  const { run } = ACTION.runs.steps.find(({ name }) => name.includes("AppArmor"));
  world.env.PATH = `${world.path("bin")}:${world.env.PATH}`;
  standIn("sudo", 'shift; exec "$@"');
  standIn("apparmor_parser", "cat > profile");
  await world.sh(run);
  assert.equal(existsSync(world.path("profile")), false);

  standIn("bwrap", "exit 1");
  await world.sh(run);
  assert.match(world.read("profile"), /profile bwrap ".*\/bin\/bwrap" flags=\(unconfined\) {\n {2}userns,/);
});

test("actionlint passes the example workflow and the action's steps, and no expression stands in a script", async (t) => {
  const world = makeWorld(t);
  const { inputs, runs } = ACTION;
  assert.deepEqual(
    runs.steps.filter(({ run }) => run.includes("${{")),
    [],
  );

  // actionlint reads an action's inputs and outputs, but checks steps only in a workflow.
  const declared = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }]));
  const steps = {
    on: { workflow_call: { inputs: declared } },
    jobs: { steps: { "runs-on": "ubuntu-24.04", steps: runs.steps } },
  };
  const example = readFileSync(join(ROOT, "examples/github-workflow.yml"), "utf8").replace(
    "OWNER/sealane@COMMIT",
    "./",
  );
  world.write({ "steps.yml": stringify(steps), "example.yml": example }, ".github/workflows");
  copyFileSync(join(ROOT, "action.yml"), world.path("action.yml"));
  mkdirSync(world.path(".git"));
  const { exitCode, stdout, stderr } = await world.sh("actionlint");
  assert.deepEqual([exitCode, stdout, stderr], [0, "", ""]);

  world.write({ "example.yml": example.replace("push: origin", "pushes: origin") }, ".github/workflows");
  assert.match((await world.sh("actionlint")).stdout, /input "pushes" is not defined/);
});
