import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { AGENTS, ASK_GATEWAY, DISPATCHED, useScriptedGateway } from "../../../../tests/support/agents.ts";
import { FIX, makeWorld, ROOT } from "../../../../tests/support/world.ts";
import { startScriptedModel } from "../../../sealane/src/scripted-model/index.ts";
import { byShell, dispatchAll, objectText } from "../support.ts";

const OK = { text: "Fine." };
const refusal = (status, retryAfter) => ({ status, headers: retryAfter ? { "retry-after": retryAfter } : {} });
const NO_CREDIT = { status: 429, body: { error: { code: "insufficient_quota", message: "No credit" } } };

const asking = (model, agent = {}, command = `echo tried >> tries.txt; ${ASK_GATEWAY}`) =>
  byShell(command, { gateway: "scripted", model, ...agent });

/** Gives each model its replies in order, and repeats the last. */
function inOrder(replies) {
  return ({ body: { model } }) => (replies[model].length > 1 ? replies[model].shift() : replies[model][0]);
}

const classesOf = ({ attempts }) => attempts.map((attempt) => attempt.class);

test("failures of the gateway", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const askedAt = [];
  const script = inOrder({
    limited: [refusal(429, "3"), OK],
    cut: [{ raw: (response) => response.destroy() }, OK],
    down: [refusal(503, "0")],
    tomorrow: [refusal(429, "86400")],
    soon: [refusal(429, "120")],
    full: [{ status: 400, body: { error: { code: "context_length_exceeded", message: "Too long" } } }],
    wrong: [refusal(404)],
    fine: [OK],
    shared: [OK, refusal(503, "0"), OK],
  });
  await useScriptedGateway(t, world, (request) => {
    if (request.body.model === "limited") askedAt.push(Date.now());
    return script(request);
  });
  const got = await dispatchAll(
    world,
    {
      limited: asking("limited"),
      cut: asking("cut"),
      down: asking("down"),
      "no-retries": asking("down", { retries: 0 }),
      tomorrow: asking("tomorrow", {}, `${ASK_GATEWAY}; sleep 600`),
      late: { ...asking("soon"), timeout_s: 60 },
      full: asking("full"),
      wrong: asking("wrong"),
      swallowed: asking("wrong", {}, `${ASK_GATEWAY}; true`),
      liar: asking("fine", {}, `${ASK_GATEWAY}; echo '429 rate limit exceeded'; exit 1`),
      looping: { ...asking("fine", {}, `${FIX}; while :; do ${ASK_GATEWAY}; done`), budget: { max_requests: 2 } },
      shared: { ...asking("shared", {}, `${ASK_GATEWAY} && ${ASK_GATEWAY}`), budget: { max_requests: 3 } },
    },
    { line: `${DISPATCHED} -j 3` },
  );

  await t.test("a transient one is retried in a fresh workspace, no sooner than Retry-After says", () => {
    assert.deepEqual([got.limited.status, classesOf(got.limited)], ["pass", ["rate_limited", undefined]]);
    assert.equal(got.limited.traffic, "metered");
    assert.equal(objectText(world, got.limited.patch).match(/\+tried/g).length, 1);
    assert.ok(askedAt[1] - askedAt[0] >= 2990);
    assert.deepEqual([got.cut.status, classesOf(got.cut)], ["pass", ["network", undefined]]);
  });
  await t.test("every attempt is kept, with its usage, log and patch", () => {
    const [failed, passed] = got.limited.attempts;
    assert.deepEqual([failed.exit_code, failed.usage.requests, failed.usage.input_tokens], [1, 1, null]);
    assert.match(objectText(world, failed.log), /Scripted status 429/);
    assert.match(objectText(world, failed.proxy_log), /429/);
    assert.match(objectText(world, failed.patch), /\+tried/);
    assert.deepEqual(
      [passed.usage.input_tokens, got.limited.usage.input_tokens, got.limited.usage.requests],
      [100, 100, 2],
    );
  });
  await t.test("retries end at agent.retries, or at a wait that is too long", () => {
    assert.deepEqual([got.down.status, got.down.code, got.down.class], ["error", "gateway_failed", "overloaded"]);
    const counts = ["down", "no-retries", "tomorrow", "late"].map((id) => got[id].attempts.length);
    assert.deepEqual(counts, [3, 1, 1, 1]);
  });
  await t.test("the class is what the proxy saw, not what the agent says", () => {
    assert.deepEqual([got.wrong.code, classesOf(got.wrong)], ["gateway_failed", ["other"]]);
    assert.deepEqual(classesOf(got.full), ["context_length"]);
    assert.equal(got.swallowed.code, "gateway_failed");
    assert.deepEqual([got.liar.code, classesOf(got.liar)], ["agent_failed", ["other"]]);
  });
  await t.test("a spent budget ends even an agent that ignores it, and attempts share one", () => {
    assert.deepEqual([got.looping.code, got.looping.usage.requests], ["budget_exceeded", 2]);
    assert.deepEqual(got.looping.files_changed, ["src/range.js"]);
    assert.deepEqual(
      [got.shared.code, got.shared.attempts.length, got.shared.usage.requests],
      ["budget_exceeded", 2, 3],
    );
  });
});

test("a signal during the pause ends the job at once, and its attempt is still recorded", async (t) => {
  const world = makeWorld(t);
  world.repo();
  await useScriptedGateway(t, world, [refusal(429, "200")]);
  const admitted = await world.sh("netprobe | g5-gate", { input: [world.job(asking("limited"))] });
  const running = world.start("exec dispatch", { input: admitted.stdout });
  running.stderr.on("data", (said) => String(said).includes("attempt 2 starts in 200 s") && running.kill("SIGTERM"));
  const { dispatch } = JSON.parse((await running).stdout);
  assert.deepEqual(
    [dispatch.code, classesOf(dispatch), dispatch.files_changed],
    ["interrupted", ["rate_limited"], ["tries.txt"]],
  );
});

test("a signal keeps the work and the usage of the attempt that it ends", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const model = await useScriptedGateway(t, world, ({ index }) => {
    if (index === 1) running.kill("SIGINT");
    return OK;
  });
  const job = world.job(asking("fine", {}, `${FIX}; ${ASK_GATEWAY}; ${ASK_GATEWAY}; sleep 600`));
  const admitted = await world.sh("netprobe | g5-gate", { input: [job] });
  const running = world.start("exec dispatch", { input: admitted.stdout });
  const { stdout, stderr, exitCode } = await running;
  const { code, files_changed, usage, patch } = JSON.parse(stdout).dispatch;
  assert.deepEqual([exitCode, code, files_changed, usage.requests], [130, "interrupted", ["src/range.js"], 2]);
  assert.ok(stderr.includes(`start_from to ${patch}`), stderr);
  assert.equal(model.requests.length, 2);
});

test("a refused key stops further jobs on its gateway, and on no other", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const model = await useScriptedGateway(t, world, inOrder({ fine: [OK], refused: [refusal(401)] }));
  world.env.OMNIROUTE_BASE_URL = model.url;
  await dispatchAll(world, { cached: asking("fine") });
  const got = await dispatchAll(world, {
    first: asking("refused"),
    second: asking("fine"),
    cached: asking("fine"),
    elsewhere: asking("fine", { gateway: "omniroute" }),
  });
  assert.deepEqual([got.first.code, classesOf(got.first)], ["gateway_failed", ["auth"]]);
  assert.deepEqual([got.second.status, got.second.code, got.second.attempts], ["error", "gateway_stopped", undefined]);
  assert.deepEqual([got.cached.reused, got.elsewhere.status, model.requests.length], [true, "pass", 3]);
});

test("an OmniRoute block and each of its attempts say so, and another endpoint is never served from the cache", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const script = inOrder({ flaky: [refusal(503, "0"), OK], broke: [NO_CREDIT] });
  const [first, second] = [await useScriptedGateway(t, world, script), await startScriptedModel(script)];
  t.after(() => second.close());
  const flaky = asking("flaky", { gateway: "omniroute" });
  const broke = asking("broke", { gateway: "omniroute" });

  const got = await dispatchAll(world, { flaky, broke, stopped: broke }, { env: { OMNIROUTE_BASE_URL: first.url } });
  const parts = Object.values(got).flatMap((block) => [block, ...(block.attempts ?? [])]);
  assert.deepEqual([parts.length, got.stopped.code], [6, "gateway_stopped"]);
  for (const { provider, endpoint, pass_through } of parts) {
    assert.deepEqual([provider, endpoint, pass_through], ["omniroute", first.url, "not_attested"]);
  }

  const moved = await dispatchAll(world, { flaky }, { env: { OMNIROUTE_BASE_URL: second.url } });
  assert.deepEqual([moved.flaky.reused, moved.flaky.endpoint, second.requests.length], [false, second.url, 1]);
});

test("the documented failover takes the jobs that ran out of credit to OmniRoute", async (t) => {
  const world = makeWorld(t);
  world.repo();
  await useScriptedGateway(t, world, [NO_CREDIT]);
  const spare = await startScriptedModel([{ shell: FIX }, { text: "Done." }]);
  t.after(() => spare.close());
  world.env.OMNIROUTE_BASE_URL = spare.url;
  const work = { prompt: "Fix it.", agent: AGENTS.codex };
  const input = [world.job({ id: "one", ...work }), world.job({ id: "two", ...work }), world.job({ id: "local" })];
  await world.sh("cat > jobs.ndjson", { input });

  const [, recipe] = /## Failover[^]*?```sh\n([^]*?)```/.exec(readFileSync(join(ROOT, "docs/agents.md"), "utf8"));
  const { exitCode, stderr } = await world.sh(recipe);
  assert.equal(exitCode, 0, stderr);
  const [before, after] = [await world.sh("cat first.ndjson"), await world.sh("cat second.ndjson")];
  assert.deepEqual(
    before.records.map(({ failure }) => failure?.code),
    ["gateway_failed", "gateway_stopped", undefined],
  );
  assert.deepEqual(
    after.records.map(({ id, provider, receipt }) => [id, provider, receipt.verified]),
    [
      ["one", "omniroute", true],
      ["two", "omniroute", true],
    ],
  );
});
