import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { digestOf } from "@sealane/records";
import { loadChain, State } from "@sealane/store";
import { KEY, sendJson, startGateway } from "../../../tests/support/gateway.ts";
import { enterWorld } from "../../../tests/support/job-context.ts";
import { makeWorld } from "../../../tests/support/world.ts";
import { gateStage } from "../src/stage.ts";

/** Takes a job for each name in `used` through netprobe and the gate. */
async function admit(t, gateways, used = Object.keys(gateways)) {
  const world = makeWorld(t);
  world.repo();
  world.write({ "sealane.json": JSON.stringify({ gateways }) });
  const input = used.map((gateway, index) =>
    world.job({ id: `j${index}`, agent: { backend: "command", command: "true", gateway } }),
  );
  const { exitCode, records, stdout, stderr } = await world.sh("netprobe | g5-gate", {
    input,
    env: { MADE_UP_KEY: KEY },
  });
  assert.ok(!(stdout + stderr).includes(KEY));
  return { world, exitCode, gates: records.map(({ gate }) => gate) };
}

test("a probe serves for 900 s, and for its own boot, sandbox and policy only", async (t) => {
  const { world, exitCode, gates } = await admit(t, {}, [undefined]);
  assert.equal(exitCode, 0);
  enterWorld(t, world);
  const state = new State(world.state);
  const { pinned, blocks } = loadChain(state.objects, gates[0].prev);
  const problemWith = async (probe, job) => {
    const input = {
      job: { ...pinned.job, ...job },
      blocks: { ...blocks, probe: { ...blocks.probe, ...probe } },
      state,
    };
    const { problem } = await gateStage().run({ ...input, signal: new AbortController().signal });
    return problem && `${problem.code}: ${problem.message}`;
  };
  const probedAt = Date.parse(blocks.probe.probed_at);

  t.mock.timers.enable({ apis: ["Date"], now: probedAt + 900_000 });
  assert.equal(await problemWith(), undefined);
  assert.match(await problemWith({ boot_id: "another" }), /^probe_stale.*reboot/);
  assert.match(await problemWith({ egress_digest: digestOf("another") }), /^probe_stale.*policy/);
  assert.match(
    await problemWith({}, { sandbox: { ...pinned.job.sandbox, mounts: ["/var"] } }),
    /^probe_stale.*sandbox/,
  );
  t.mock.timers.setTime(probedAt + 900_001);
  assert.match(await problemWith(), /^probe_stale.*901 s old/);
  t.mock.timers.setTime(probedAt - 60_000);
  assert.match(await problemWith(), /^probe_stale.*future/);
});

test("a missing key is an error at the gate, and a key command runs once a run", async (t) => {
  const { url, requests } = await startGateway(t);
  const gateways = {
    unset: { kind: "openai", url, key_env: "NOT_SET" },
    counted: { kind: "openai", url, key_command: "echo >> calls; echo $MADE_UP_KEY" },
  };
  const { world, exitCode, gates } = await admit(t, gateways, ["unset", "counted", "counted"]);
  assert.deepEqual([exitCode, gates.map(({ status, code }) => code ?? status)], [3, ["missing_key", "pass", "pass"]]);
  assert.match(gates[0].message, /NOT_SET is not set/);
  assert.equal(readFileSync(world.path("calls"), "utf8"), "\n");
  assert.deepEqual(requests, [], "with no providers, no list is asked for");
});

test("with providers, a gateway must list its models and show no other provider", async (t) => {
  const own = { id: "gpt-5.5", owned_by: "Codex" };
  const listing = (data, more) => (response) => sendJson(response, { data, ...more });
  const cases = {
    clean: ["pass", listing([own, { id: "codex/o3" }])],
    zipped: [
      "pass",
      (response) =>
        response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(JSON.stringify({ data: [own] }))),
    ],
    other: ["provider_denied", listing([own, { id: "codex/x", owned_by: "elsewhere" }, { owned_by: KEY }])],
    unnamed: ["provider_denied", listing([own, { id: "x" }])],
    empty: ["provider_denied", listing([])],
    paged: ["provider_denied", listing([own], { has_more: true })],
    absent: ["provider_denied", (response) => sendJson(response, { data: [own] }, 404)],
    page: ["provider_denied", (response) => response.end("<html>")],
    busy: ["gateway_unreachable", (response) => sendJson(response, {}, 503)],
    down: ["gateway_unreachable", (response) => response.destroy()],
  };
  const { port, requests } = await startGateway(t, (response, { url }) => cases[url.split("/")[1]][1](response));
  const names = Object.keys(cases);
  const gateway = (name) => ({
    kind: "openai",
    url: `http://127.0.0.1:${port}/${name}`,
    key_env: "MADE_UP_KEY",
    providers: ["codex"],
  });
  const used = [...names, "clean", "other"];
  const { gates } = await admit(t, Object.fromEntries(names.map((name) => [name, gateway(name)])), used);

  assert.deepEqual(
    gates.map(({ status, code }) => code ?? status),
    used.map((name) => cases[name][0]),
  );
  assert.deepEqual(gates[0].providers, ["codex"]);
  assert.match(gates[2].message, /not allowed: elsewhere/);
  assert.deepEqual(
    requests.map(({ url, headers }) => [url, headers.authorization]),
    names.map((name) => [`/${name}/v1/models`, `Bearer ${KEY}`]),
  );
});
