import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { makeWorld, NODE_TESTS, toLines } from "../../../../tests/support/world.ts";

test("check lists what a patch must fix, and starts no agent", async (t) => {
  const world = makeWorld(t);
  world.repo();
  world.write({ "jobs.ndjson": toLines([world.job({ prompt: "Fix it.", agent: { backend: "codex" }, meta: 7 })]) });
  const { exitCode, record } = await world.sh("sealane check jobs.ndjson");
  assert.deepEqual(
    [exitCode, record.ok, record.meta, record.check.must_fix, record.check.evidence],
    [0, true, 7, ["includes its end"], "fixed"],
  );
  assert.equal(existsSync(`${world.state}/ledger.ndjson`), false);
});

test("check names each fault that no patch could mend", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const cases = [
    [undefined, { verify: { command: "true" } }],
    [undefined, { verify: { command: NODE_TESTS, fail_to_pass: ["starts at from"] } }],
    ["setup_failed", { setup: { command: "exit 1" } }],
    ["tests_failed", { verify: { command: "no-such-runner > $REPORT" } }],
    ["no_report", { verify: { command: "true $REPORT" } }],
    ["no_tests", { verify: { command: "echo 1..0 > $REPORT" } }],
    ["tests_missing", { verify: { command: NODE_TESTS, fail_to_pass: ["includes it's end"] } }],
    ["nothing_fixed", { verify: { command: "false", require_fixed: true } }],
    ["test_patch_rejected", { verify: { command: "true", test_patch: "not a diff" } }],
    ["invalid_input", { verify: {} }],
  ];
  const input = cases.map(([, fields], at) => world.job({ id: `job-${at}`, ...fields }));
  const { exitCode, records, stderr } = await world.sh("sealane check", { input });
  assert.deepEqual(
    records.map(({ failure }) => failure?.code),
    cases.map(([code]) => code),
  );
  assert.equal(exitCode, 3);
  assert.match(stderr, /job-0: The command already passes/);
  assert.match(stderr, /job-1: In fail_to_pass, but already passing: starts at from/);
  assert.match(records[3].failure.message, /no-such-runner: not found/);
});
