import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import test from "node:test";
import { ASK_GATEWAY, useScriptedGateway } from "./support/agents.ts";
import { eventually, isAlive } from "./support/processes.ts";
import { GRADED, makeWorld, toLines } from "./support/world.ts";

function quickWorld(t) {
  const world = makeWorld(t);
  world.repo();
  const job = (id, command = "echo x >> src/range.js", fields = {}) =>
    world.job({ id, agent: { backend: "command", command }, verify: { command: "true" }, ...fields });
  return { world, job };
}

test("bad lines travel to the end of the pipeline, and the other jobs go on", async (t) => {
  const { world, job } = quickWorld(t);
  const input = `{"id":\n${toLines([job("a"), job("a"), job("b", "true", { repo: "nowhere" }), job("c", "true", { base: "v9" }), { ...job("d"), promt: "x" }])}`;
  const { exitCode, records, stderr } = await world.sh(`proxy-render | ${GRADED} | receipt`, { input });
  assert.equal(exitCode, 2);
  assert.deepEqual(
    records.map(({ id, failure }) => [id, failure?.code, failure?.line]),
    [undefined, "a", "a", "b", "c", "d"].map((id, index) =>
      index === 1 ? [id, undefined, undefined] : [id, "invalid_input", index + 1],
    ),
  );
  assert.match(records[2].failure.message, /line 2 has "a" too/);
  assert.equal(stderr.match(/did you mean "prompt"/g).length, 1);
});

test("the exit code is the highest of any record, and --exit-zero waives only a job's outcome", async (t) => {
  const { world, job } = quickWorld(t);
  const jobs = [job("ok"), job("fails", "true"), { id: "bad" }, job("errs", "true", { setup: { command: "false" } })];
  const { records } = await world.sh("netprobe | g5-gate | dispatch", { input: jobs });
  const [ok, fails, bad, errs] = records;
  const exitOf = async (flags, ...input) => (await world.sh(`grade ${flags}`, { input })).exitCode;
  assert.deepEqual(
    await Promise.all([
      exitOf("", ok),
      exitOf("", fails, ok),
      exitOf("", fails, bad),
      exitOf("", errs, bad, fails),
      exitOf("--exit-zero", errs, fails),
      exitOf("--exit-zero", errs, bad),
      exitOf(""),
      exitOf("--allow-empty"),
      exitOf("-j 0", ok),
      exitOf("--no-such-flag", ok),
      exitOf("", { ...ok, run: undefined }),
    ]),
    [0, 1, 2, 3, 0, 2, 2, 0, 2, 2, 3],
  );
  assert.equal((await world.sh("grade", { input: [fails] })).record.grade.status, "skipped");
});

test("a job is pinned once: later changes to its branch, files and config do not reach it", async (t) => {
  const { world, job } = quickWorld(t);
  world.write({ "prompt.txt": "first", "sealane.json": '{"sandbox":{"env":{"WHICH":"first"}}}' });
  const base = world.git("rev-parse", "HEAD");
  const input = [job("a", 'echo "$(cat) $WHICH $(git rev-parse HEAD)" | tee seen', { prompt_file: "prompt.txt" })];
  const { records } = await world.sh("proxy-render", { input });

  world.write({ "prompt.txt": "second", "sealane.json": '{"sandbox":{"env":{"WHICH":"second"}}}' });
  world.git("commit", "--allow-empty", "-m", "Later");
  const { record } = await world.sh("cd home && netprobe | g5-gate | dispatch", { input: records });
  assert.equal(record.dispatch.summary.trim(), `first first ${base}`);
});

test("a finished record is run again as its job, from the cache unless --fresh", async (t) => {
  const { world, job } = quickWorld(t);
  const { record: first } = await world.sh("sealane run", { input: [job("a", "date +%N > now")] });
  const { record: again } = await world.sh(`${GRADED} | receipt`, { input: [first] });
  const { record: fresh } = await world.sh("sealane run --fresh", { input: [first] });
  assert.deepEqual([again.ok, again.dispatch.reused, again.dispatch.patch], [true, true, first.dispatch.patch]);
  assert.equal(again.dispatch.reused_from, first.dispatch.digest);
  assert.deepEqual([fresh.ok, fresh.dispatch.reused], [true, false]);
  assert.notEqual(fresh.dispatch.patch, first.dispatch.patch);
});

test("a config or state that git tracks is used only when named", async (t) => {
  const world = makeWorld(t);
  world.repo({ "sealane.json": '{"deny_models":["from-the-repository"]}', ".sealane/ledger.ndjson": "" });
  const run = (flags) => world.sh(`cd repo && sealane run --dry-run ${flags}`, { input: [world.job({ repo: "." })] });
  const ignored = await run("");
  assert.deepEqual(ignored.record.plan.deny_models, []);
  assert.match(ignored.stderr, /git tracks sealane\.json/);
  assert.deepEqual((await run("--config sealane.json")).record.plan.deny_models, ["from-the-repository"]);

  const unnamed = await world.sh("cd repo && env -u SEALANE_STATE netprobe", { input: [world.job({ repo: "." })] });
  assert.deepEqual([unnamed.exitCode, unnamed.stdout], [2, ""]);
  assert.match(unnamed.stderr, /git tracks \.sealane/);
});

test("the default state is private and ignores itself, and uncommitted changes are pointed out", async (t) => {
  const { world, job } = quickWorld(t);
  const run = () =>
    world.sh("cd repo && env -u SEALANE_STATE proxy-render", { input: [job("a", "true", { repo: "." })] });
  assert.doesNotMatch((await run()).stderr, /uncommitted/);
  assert.equal(statSync(world.path("repo/.sealane")).mode & 0o777, 0o700);
  assert.equal(world.git("status", "--porcelain"), "");
  world.write({ "repo/records.ndjson": "" });
  assert.doesNotMatch((await run()).stderr, /uncommitted/);
  world.write({ "repo/src/range.js": "edited" });
  assert.match((await run()).stderr, /uncommitted changes/);
});

test("hidden tests that the base holds are refused, under any name", async (t) => {
  const world = makeWorld(t);
  world.repo({ "docs/copy.txt": "the hidden tests\n" });
  world.write({ "shown.diff": "the hidden tests\n", "hidden.diff": "other hidden tests\n" });
  const input = ["shown", "hidden"].map((id) =>
    world.job({ id, verify: { command: "true", test_patch_file: `${id}.diff` } }),
  );
  const [shown, hidden] = (await world.sh("proxy-render", { input })).records;
  assert.match(shown.failure.message, /the base holds these hidden tests as docs\/copy\.txt/);
  assert.equal(hidden.ok, true);
});

test("shards split a batch, each job into exactly one", async (t) => {
  const { world, job } = quickWorld(t);
  const ids = Array.from({ length: 30 }, (_, index) => `job-${index}`);
  const idsOf = async (shard, order) =>
    (await world.sh(`proxy-render --shard ${shard}`, { input: order.map((id) => job(id)) })).records.map(
      ({ id }) => id,
    );
  const shards = await Promise.all(["1/3", "2/3", "3/3"].map((shard) => idsOf(shard, ids)));
  assert.deepEqual(shards.flat().toSorted(), ids.toSorted());
  assert.ok(shards.every((shard) => shard.length > 3));
  assert.deepEqual(await idsOf("2/3", ids.toReversed()), shards[1].toReversed());
  assert.equal((await world.sh("proxy-render --shard 0/3", { input: [job("a")] })).exitCode, 2);
});

test("-j runs jobs at once, and each record is written as soon as it is ready", async (t) => {
  const { world, job } = quickWorld(t);
  // The model answers the first job only when the test has seen the record of the second.
  await useScriptedGateway(t, world, () => firstRecord.then(() => ({ text: "Go on." })));
  const agent = { backend: "command", command: `${ASK_GATEWAY} > reply`, gateway: "scripted", model: "any" };
  const running = world.start("sealane run -j 2", { input: [job("waits", "", { agent }), job("quick")] });
  const firstRecord = once(running.stdout, "data");
  const { exitCode, stdout } = await running;
  assert.deepEqual([exitCode, ...stdout.split("\n").map((line) => JSON.parse(line).id)], [0, "quick", "waits"]);
});

test("dispatch takes its whole input while its first job runs, so the gate never waits", async (t) => {
  const { world, job } = quickWorld(t);
  const big = { meta: "x".repeat(300_000) };
  const input = [job("slow", "sleep 200"), job("b", "true", big), job("c", "true", big)];
  const running = world.start("exec dispatch < <(netprobe | g5-gate)", { input });
  await eventually(() => readdirSync(world.path("state/runs")).some((name) => name.startsWith("gate-")));
  running.kill();
  assert.equal((await running).exitCode, 143);
});

for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"]) {
  test(`after ${signal} nothing new starts, finished work stays, and no sandbox lives on`, async (t) => {
    const { world, job } = quickWorld(t);
    const sleeper = `sleep 200.${process.pid}`;
    const input = [job("done"), job("running", `setsid ${sleeper} & wait`), job("queued")];
    const running = world.start("exec sealane run", { input });
    await eventually(() => isAlive(sleeper));
    running.kill(signal);
    const { stdout, failed } = await running;
    await eventually(() => !isAlive(sleeper));

    const outcomes = stdout.split("\n").map((line) => JSON.parse(line).failure?.code ?? "ok");
    assert.deepEqual([failed, outcomes], [true, signal === "SIGKILL" ? ["ok"] : ["ok", "interrupted"]]);
    const { records } = await world.sh("sealane run", { input: [input[0], input[2]] });
    assert.deepEqual(
      records.map(({ dispatch }) => dispatch.reused),
      [true, false],
    );
  });
}

test("a closed stdout stops the batch", async (t) => {
  const { world, job } = quickWorld(t);
  const input = ["a", "b", "c"].map((id) => job(id));
  const { stdout, stderr } = await world.sh('sealane run | true; echo "${PIPESTATUS[0]}"', { input });
  assert.deepEqual([stdout, (await world.sh("doctor")).record.receipts], ["3", 1]);
  assert.match(stderr, /interrupted: Stopped by stdout/);
});

test("sealane run reports a later job's missing key while the first job still runs", async (t) => {
  const { world, job } = quickWorld(t);
  await useScriptedGateway(t, world, []);
  const agent = { backend: "command", command: "true", gateway: "scripted" };
  const input = [job("slow", "sleep 200"), job("keyless", "", { agent })];
  const running = world.start("exec env -u SCRIPTED_KEY sealane run", { input });
  let stderr = "";
  running.stderr.on("data", (chunk) => (stderr += chunk));
  await eventually(() => stderr.includes("keyless: missing_key"));
  running.kill();
  assert.equal((await running).exitCode, 143);
});

test("a field that only the tools write is refused in a new job", async (t) => {
  const { world, job } = quickWorld(t);
  const { record } = await world.sh("proxy-render", { input: [job("a", "true", { provider: "omniroute" })] });
  assert.match(record.failure.message, /unknown field "provider"/);
});
