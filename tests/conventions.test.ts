import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { completionsOf } from "../packages/stage/src/cli/complete.ts";
import { tool as sealane } from "../tools/sealane/src/index.ts";
import { BIN, makeWorld, ROOT } from "./support/world.ts";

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
      "$(complete -p ${name} | sed -E 's/.* -F (\\S+).*/\\1/')"
      echo "\${COMPREPLY[@]}"`);
    assert.deepEqual([exitCode, stderr, ...stdout.split("\n").slice(-2)], [0, "", version, "--state"], name);
    assert.match(stdout, new RegExp(`^Examples:\n  .*${name}`, "m"));
  }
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
    "sealane receipt < re": [],
    "sealane grade -j ": [],
    "sealane doctor ": ["completion"],
  };
  for (const [line, words] of Object.entries(expected)) {
    const common = { state: { type: "string" } };
    assert.deepEqual(await completionsOf(sealane, common, line.split(" ")), words, line);
  }
});
