import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import test from "node:test";
import { ASK_GATEWAY, useScriptedGateway } from "../../../../tests/support/agents.ts";
import { FIX, makeWorld, toLines } from "../../../../tests/support/world.ts";
import { cellsOf, failing, makeReportWorld } from "./support.ts";

const verdictsOf = ({ jobs }) => Object.fromEntries(jobs.map(({ id, verdict, cause }) => [id, [verdict, cause?.code]]));

test("a real batch shows its verdicts, and a rerun shows its tokens as reused and counts them once", async (t) => {
  const world = makeWorld(t);
  world.repo();
  await useScriptedGateway(t, world, [{ text: "Done." }]);
  const agent = { backend: "command", gateway: "scripted", model: "gpt-5.5", command: `${ASK_GATEWAY}; ${FIX}` };
  const jobs = [world.job({ agent }), world.job({ id: "idle", agent: { backend: "command", command: "true" } })];
  world.write({ "jobs.ndjson": toLines(jobs) });

  const { stdout, exitCode } = await world.sh(
    "sealane run jobs.ndjson --push . > /dev/null; receipt report --format html > page.html; sealane run jobs.ndjson | receipt report --jobs -",
  );
  const cells = cellsOf(stdout).map((row) => row.slice(0, -1));
  assert.deepEqual(cells[1], ["idle", "failed", "empty_patch", "command", "-", "-", "- (reused)"]);
  assert.deepEqual(cells[2], ["fix", "verified", "fixed", "command", "gpt-5.5", "2/2", "110 (reused)"]);
  assert.deepEqual(cells[7], ["all", "2", "1", "2", "1", "100", "10"]);
  assert.match(stdout, /^1 of 2 jobs verified, 1 failed\.\nThe ledger agrees with its anchor: 4 receipts/m);
  assert.equal(exitCode, 1);
  assert.match((await world.sh("cat page.html")).stdout, /<dt>Branch<\/dt><dd>sealane\/fix<\/dd>/);
});

test("the exit code is doctor's: failures count only in a batch that is asked about", async (t) => {
  const world = makeReportWorld(t).withRepo();
  const empty = await world.sh("receipt report");
  assert.deepEqual([empty.stdout, /nothing_recorded/.test(empty.stderr), empty.exitCode], ["", true, 3]);

  await world.record(world.chain("good"), world.chain("bad", { grade: failing("tests_failed") }));
  world.write({ good: toLines([world.job({ id: "good" })]), bad: toLines([world.job({ id: "bad" })]), junk: "{\n" });
  const lines = ["", "--jobs good", "--jobs bad", "--jobs bad --exit-zero", "--jobs junk --exit-zero", "--id other"];
  const { stdout } = await world.sh(lines.map((flags) => `receipt report ${flags} > /dev/null; echo $?`).join("\n"));
  assert.deepEqual(stdout.split("\n"), ["0", "0", "1", "0", "2", "1"]);
  assert.match((await world.sh("receipt report --jobs junk")).stdout, /^The job list is faulty.*\n.*line 1: /m);
});

test("only a job's latest receipt counts, and --id narrows the report", async (t) => {
  const world = makeReportWorld(t);
  const failed = { grade: failing("tests_failed") };
  await world.record(
    world.chain("mended", failed),
    world.chain("broke"),
    world.chain("mended"),
    world.chain("broke", failed),
  );
  assert.deepEqual(verdictsOf(await world.gather()), {
    broke: ["failed", "tests_failed"],
    mended: ["verified", undefined],
  });
  assert.deepEqual(Object.keys(verdictsOf(await world.gather({ id: ["mended"] }))), ["mended"]);
});

test("in a batch, a job that never ran or has changed since is missing, and other jobs are left out", async (t) => {
  const world = makeReportWorld(t).withRepo();
  await world.record(world.chain("same"), world.chain("edited"), world.chain("other"));
  const jobs = [
    world.job({ id: "same" }),
    world.job({ id: "edited", verify: { command: "true" } }),
    world.job({ id: "new" }),
  ];
  world.write({ jobs: toLines(jobs.map((job) => ({ ...job, repo: world.path("repo") }))) });
  assert.deepEqual(verdictsOf(await world.gather({ jobs: world.path("jobs") })), {
    same: ["verified", undefined],
    edited: ["missing", "policy_digest_mismatch"],
    new: ["missing", "receipt_missing"],
  });
});

test("a signed line that says verified is not believed if the predicate finds fault with it", async (t) => {
  const world = makeReportWorld(t);
  const damaged = world.chain("damaged");
  await world.record(world.chain("sound"), world.chain("hollow", { dispatch: { violations: ["x"] } }), damaged);
  appendFileSync(world.open().objects.pathOf(damaged.blocks.dispatch.patch), "x");
  assert.ok(world.entries().every(({ verified }) => verified));

  const report = await world.gather();
  assert.deepEqual(verdictsOf(report), {
    sound: ["verified", undefined],
    hollow: ["unproven", "receipt_invalid"],
    damaged: ["unproven", "object_corrupt"],
  });
  const { render } = await import("../../src/report/html/page.ts");
  assert.match(render(report), /<h3>Change<\/h3><p class="note">Object \S+ does not match its name/);
});

test("an edited ledger is shown as such in every format, with nothing verified", async (t) => {
  const world = makeReportWorld(t);
  await world.record(world.chain("good"), world.chain("bad", { grade: failing("tests_failed") }));
  world.writeLines(world.lines().map((line) => line.replace('"verified":false', '"verified":true')));

  const run = (format) => world.sh(`receipt report --format ${format}`);
  const results = await Promise.all(["table", "markdown", "html", "junit", "swe-bench"].map(run));
  for (const { exitCode, stderr } of results)
    assert.deepEqual([exitCode, /ledger_line_edited/.test(stderr)], [1, true]);
  for (const { stdout } of results.slice(0, 4)) assert.match(stdout, /damaged or incomplete[^]*ledger_line_edited/);
  for (const { stdout } of results.slice(0, 3)) assert.match(stdout, /0 of 2 jobs verified/);
  assert.match(results[3].stdout, /tests="3" failures="0" errors="3"/);
  assert.deepEqual(JSON.parse(results[4].stdout).resolved_ids, []);
});
