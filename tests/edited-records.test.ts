import assert from "node:assert/strict";
import test from "node:test";
import { makeWorld, toLines } from "./support/world.ts";

const QUICK = { verify: { command: "grep -q '+ 1' src/range.js" } };
const FAILING = { verify: { command: "false" } };

test("an edited or incomplete record ends non-zero, with no verified receipt", async (t) => {
  const world = makeWorld(t);
  world.repo();
  // Each job is edited by its own jq filter, after the tool that the case names.
  const cases = {
    verdict: ["grade", '.grade.status = "pass" | del(.grade.code, .failure) | .ok = true', "stage_mismatch", FAILING],
    ok: ["grade", "del(.failure) | .ok = true", "tests_failed", FAILING],
    job: ["gate", '.verify.command = "true"', "stage_mismatch", FAILING],
    scope: ["gate", "del(.write_allowed)", "stage_mismatch", { write_allowed: ["docs/**"] }],
    added: ["gate", '.write_allowed = ["docs/**"]', "stage_mismatch"],
    renamed: ["gate", '.id = "other"', "stage_mismatch"],
    early: ["grade", ".probe.checks = []", "stage_mismatch"],
    digest: ["grade", '.grade.digest = "sha256:" + "0" * 64', "stage_mismatch"],
    pointer: ["grade", ".grade.digest = .dispatch.patch", "stage_mismatch"],
    dropped: ["grade", "del(.grade, .failure) | .ok = true", "stage_missing", FAILING],
    gateless: ["gate", "del(.gate)", "stage_missing"],
    meta: ["gate", '.meta = {note: "free to change"}', undefined],
    sorted: ["grade", "to_entries | reverse | from_entries", undefined],
  };
  const jqAfter = (tool) => {
    const own = Object.entries(cases).filter(([, [after]]) => after === tool);
    return `jq -c '${own.map(([id, [, edit]]) => `if .id == "${id}" then ${edit} else . end`).join(" | ")}'`;
  };
  const jobs = Object.entries(cases).map(([id, [, , , fields]]) => world.job({ id, ...QUICK, ...fields }));

  const { exitCode, records } = await world.sh(
    `netprobe | g5-gate | ${jqAfter("gate")} | dispatch | grade | ${jqAfter("grade")} | receipt | push-gate --push .`,
    { input: jobs },
  );
  assert.equal(exitCode, 3);
  assert.deepEqual(
    records.map(({ id, failure, receipt }) => [id, failure?.code, receipt.verified]),
    Object.entries(cases).map(([id, [, , code]]) => [id, code, code === undefined]),
  );
  assert.equal(world.git("branch", "--list", "sealane/*", "--format=%(refname:short)"), "sealane/meta\nsealane/sorted");
  assert.equal(records.find(({ id }) => id === "job").dispatch.patch, undefined);
  assert.equal((await world.sh("doctor")).exitCode, 0);
});

test("a passing block from another job does not make a failed one pass", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const input = [world.job({ id: "good", ...QUICK }), world.job({ id: "bad", ...FAILING })];
  const [good, bad] = (await world.sh("netprobe | g5-gate | dispatch | grade", { input })).records;
  const { exitCode, record } = await world.sh("receipt", { input: [{ ...bad, grade: good.grade }] });
  assert.deepEqual(
    [exitCode, record.id, record.failure.code, record.receipt.verified],
    [3, "bad", "stage_mismatch", false],
  );
});

for (const [title, pipeline] of [
  ["a skipped gate", "netprobe | dispatch | grade | receipt"],
  ["a job that no first tool pinned", "dispatch | grade | receipt"],
  ["a tool with another state", "netprobe --state elsewhere | g5-gate | dispatch | grade | receipt"],
]) {
  test(`${title} runs no agent and verifies nothing`, async (t) => {
    const world = makeWorld(t);
    world.repo();
    const { exitCode, record } = await world.sh(pipeline, { input: [world.job(QUICK)] });
    assert.deepEqual([exitCode, record.id, record.failure.code], [3, "fix", "stage_missing"]);
    assert.deepEqual([record.dispatch.patch, record.receipt.verified], [undefined, false]);
  });
}

test("a producer killed halfway turns the pipeline red without pipefail, even under --exit-zero", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const slow = world.job({ id: "slow", agent: { backend: "command", command: "sleep 200" } });
  world.write({ "jobs.ndjson": toLines([world.job(QUICK), slow]) });
  const killAfterFirstRecord = '{ head -n 1; kill -9 "$(cat pid)"; }';
  const { exitCode, records } = await world.sh(
    `netprobe < jobs.ndjson | g5-gate | sh -c 'echo $$ > pid; exec dispatch' | ${killAfterFirstRecord} | grade | receipt --exit-zero`,
  );
  assert.equal(exitCode, 3);
  assert.deepEqual(
    records.map(({ id, failure }) => [id, failure?.code]),
    [
      ["fix", undefined],
      [undefined, "upstream_incomplete"],
    ],
  );
  const doctor = await world.sh("doctor --jobs jobs.ndjson");
  assert.equal(doctor.exitCode, 1);
  assert.match(doctor.record.message, /slow/);
});
