import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import test from "node:test";
import { STAGES } from "../packages/records/src/index.ts";
import { completionsOf } from "../packages/stage/src/cli/complete.ts";
import { tool as sealane } from "../tools/sealane/src/index.ts";
import { BIN, FIX, makeWorld, ROOT } from "./support/world.ts";

const { Ajv2020 } = createRequire(join(ROOT, "tools/dispatch/package.json"))("ajv/dist/2020.js");
const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

test("every executable has --help with an example, --version, and completion that works in bash", async (t) => {
  const world = makeWorld(t);
  const names = readdirSync(BIN);
  assert.equal(names.length, 9);
  for (const name of names) {
    const { stdout, stderr, exitCode } = await world.sh(`set -e
      ${name} --help
      ${name} --version
      ${name} completion > completion.bash
      source ./completion.bash
      COMP_WORDS=(${name} --sta) COMP_CWORD=1
      "$(complete -p ${name} | sed -E 's/.* -F (\\S+).*/\\1/')" ${name} --sta
      echo "\${COMPREPLY[@]}"`);
    assert.deepEqual([exitCode, stderr, ...stdout.split("\n").slice(-2)], [0, "", version, "--state"], name);
    assert.match(stdout, new RegExp(`^Examples:\n  # .*\n  .*${name}`, "m"));
  }
});

test("in an interactive bash, Tab completes the word at the cursor, wherever that is", async (t) => {
  const world = makeWorld(t);
  world.write({ "jobs.ndjson": "" });
  // | is the cursor.
  const expected = {
    "sealane run --dr| jobs.ndjson": "sealane run --dry-run jobs.ndjson",
    "sealane ch| --quiet": "sealane check --quiet",
    "sealane run jo| -j 2": "sealane run jobs.ndjson -j 2",
    "receipt report --format=h| --id x": "receipt report --format=html --id x",
    "proxy-render --format=|": "proxy-render --format=n",
    "doctor --ho|": "doctor --host",
  };
  const [back, home] = ["\u0002", "\u0001"];
  const keys = Object.keys(expected).map((line) => {
    const [before, after] = line.split("|");
    return `${before}${after}${back.repeat(after.length)}\t${home}>> typed echo \n`;
  });
  await world.sh('script --quiet --command "bash --norc" /dev/null', {
    input: `source <(sealane completion)\n${keys.join("")}exit\n`,
  });
  assert.deepEqual(readFileSync(world.path("typed"), "utf8").trim().split("\n"), Object.values(expected));
});

test("completion offers commands, flags and choices, and nothing where a file belongs", async () => {
  const expected = {
    "sealane r": ["run", "receipt"],
    "sealane --state run de": ["demo"],
    "sealane run --dr": ["--dry-run"],
    "sealane run ": [],
    "sealane run --config ": [],
    "sealane import ": ["swe-bench"],
    "sealane import swe-bench ": [],
    "sealane receipt rep": ["report"],
    "sealane receipt --fr": ["--fresh"],
    "sealane receipt report --f": ["--format"],
    "sealane receipt report --format h": ["html"],
    "sealane receipt report --format = j": ["junit"],
    "sealane receipt report --format=j": ["--format=junit"],
    "sealane receipt < re": [],
    "sealane grade -j ": [],
    "sealane doctor ": ["completion"],
  };
  for (const [line, words] of Object.entries(expected)) {
    const common = { state: { type: "string" } };
    assert.deepEqual(await completionsOf(sealane, common, line.split(" ")), words, line);
  }
});

test("a completion script that an earlier release printed still gets its answers", async (t) => {
  const ask = async (line) => (await makeWorld(t).sh(line)).stdout;
  assert.equal(await ask("doctor --get-yargs-completions doctor --ho"), "--host");
  assert.equal(await ask("sealane --get-yargs-completions sealane run ''"), "");
});

test("sealane schema prints JSON Schemas that take a real job, config and record, and refuse a misspelt field", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const accepts = async (name, ...values) => {
    const { stdout } = await world.sh(`sealane schema ${name}`);
    const validate = new Ajv2020().compile(JSON.parse(stdout));
    return values.map((value) => validate(value));
  };
  const job = world.job({ agent: { backend: "command", command: FIX, egress: ["127.0.0.1:1"] } });
  assert.deepEqual(await accepts("", job, { ...job, verfy: {} }, { id: "alone" }), [true, false, false]);
  assert.deepEqual(await accepts("config", { $schema: "schema.json", tiers: {} }, { tier: {} }), [true, false]);

  const { record } = await world.sh("sealane run --push .", { input: [world.job()] });
  for (const stage of STAGES) assert.deepEqual(await accepts(stage, record[stage], []), [true, false], stage);
});

test("check and --dry-run name a refused line on stderr, and init refuses a job that the gate would", async (t) => {
  const world = makeWorld(t);
  world.repo();
  for (const line of ["sealane check", "sealane run --dry-run"]) {
    const { exitCode, stderr } = await world.sh(`${line} > /dev/null`, { input: [world.job({ verfy: {} })] });
    assert.equal(exitCode, 2);
    assert.match(stderr, /^sealane: invalid_input: line 1: .*did you mean "verify"/);
  }

  const init = "sealane init repo --test true --backend opencode";
  const refused = await world.sh(init);
  assert.deepEqual([refused.exitCode, /needs --model/.test(refused.stderr)], [2, true]);
  assert.equal((await world.sh(`${init} --model openai/gpt-5.5`)).exitCode, 0);
});

test("a prompt past the stated limit is refused, with the limit", async (t) => {
  const world = makeWorld(t);
  const input = [world.job({ prompt: "x".repeat(4 * 2 ** 20 + 1) })];
  const { exitCode, record } = await world.sh("sealane run --dry-run", { input });
  assert.equal(exitCode, 2);
  assert.match(record.failure.message, /^line 1: prompt: .* 4 MiB/);
});

test("a flag with an empty value, as from an unset variable, is refused before any job runs", async (t) => {
  const world = makeWorld(t);
  world.repo();
  for (const line of ["sealane run --push", "sealane run --config", "netprobe --state", "doctor --key"]) {
    const { exitCode, stdout, stderr } = await world.sh(`${line} "$UNSET"`, { input: [world.job()] });
    assert.deepEqual([exitCode, stdout], [2, ""], line);
    assert.match(stderr, new RegExp(`${line.split(" ").at(-1)} is empty`));
  }
});

test("a long example stays on one line of the help", async (t) => {
  const { stdout } = await makeWorld(t).sh("receipt report --help");
  assert.match(stdout, /^ {2}receipt report --jobs jobs.ndjson --format html > report.html$/m);
});

test("a command line of which a part would be dropped is refused, and never passes for success", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const expected = {
    "sealane --state elsewhere doctor": /Put doctor first/,
    "sealane -q push-gate --push .": /Put push-gate first/,
    "sealane -- run": /Nothing may follow --/,
    "doctor -- --jobs -": /Nothing may follow --/,
    "sealane run --no-push": /no --no-push/,
  };
  for (const [line, message] of Object.entries(expected)) {
    const { exitCode, stdout, stderr } = await world.sh(line, { input: [world.job()] });
    assert.deepEqual([exitCode, stdout], [2, ""], line);
    assert.match(stderr, message);
  }
});
