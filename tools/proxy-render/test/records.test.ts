import assert from "node:assert/strict";
import test from "node:test";
import { KEY, startGateway } from "../../../tests/support/gateway.ts";
import { makeWorld } from "../../../tests/support/world.ts";

test("each record gets its policy, and only OmniRoute's say where they go", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const { url } = await startGateway(t);
  const job = (id, gateway) =>
    world.job({ id, prompt: "p", agent: { backend: "codex", model: "gpt-5.5", gateway, egress: ["a.test"] } });
  const { exitCode, records, stdout } = await world.sh("proxy-render", {
    input: [job("default"), job("native", "native"), job("omni", "omniroute")],
    env: { OMNIROUTE_BASE_URL: `${url}/`, OPENAI_API_KEY: KEY },
  });
  assert.equal(exitCode, 0);
  assert.deepEqual(
    records.map(({ provider, endpoint, pass_through, proxy }) => [provider, endpoint, pass_through, proxy.models]),
    [
      [undefined, undefined, undefined, ["gpt-5.5"]],
      [undefined, undefined, undefined, ["gpt-5.5"]],
      ["omniroute", url, "not_attested", ["cx/gpt-5.5"]],
    ],
  );
  assert.deepEqual(records[0].proxy.tunnel, [{ host: "a.test", port: 443, private: false }]);
  assert.ok(!stdout.includes(KEY));

  const failover = await world.sh(`proxy-render --provider omniroute --omniroute-base-url ${url}`, {
    input: [records[0]],
    env: { OMNIROUTE_BASE_URL: "outranked" },
  });
  assert.deepEqual(
    [failover.record.id, failover.record.endpoint, failover.record.proxy.upstream],
    ["default", url, url],
  );
});

test("a bad OmniRoute endpoint stops the tool before any job, and is not echoed", async (t) => {
  const world = makeWorld(t);
  const env = { OMNIROUTE_BASE_URL: "http://me:hush@127.0.0.1/v1" };
  const { exitCode, stdout, stderr } = await world.sh("proxy-render --provider omniroute", {
    input: [world.job()],
    env,
  });
  assert.deepEqual([exitCode, stdout], [2, ""]);
  assert.match(stderr, /no user name or password/);
  assert.doesNotMatch(stderr, /hush/);
});
