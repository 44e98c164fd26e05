import assert from "node:assert/strict";
import { connect, createServer } from "node:net";
import test from "node:test";
import { renderPolicy, startProxy } from "@sealane/proxy";
import { listen, LOOPBACK, portOf } from "../src/canaries/host.ts";
import { withTeardown } from "../src/canaries/teardown.ts";
import { shapeOf, startCanaryProxy } from "../src/canaries/upstream.ts";
import { attemptsOn, proxyChecks } from "../src/checks/proxy.ts";

const POLICY = renderPolicy({
  agent: { backend: "command", egress: [{ host: "tunnel.invalid", port: 443 }] },
  gateway: { name: "local", kind: "omniroute", url: "https://gateway.invalid/v1" },
  deny_models: [],
  budget: { max_requests: 1 },
});

/** The red checks, when `faultyProxy` takes the connections that the probe meant for its own proxy. */
function redChecks(faultyProxy) {
  return withTeardown(async (teardown) => {
    const canary = await startCanaryProxy(shapeOf(POLICY), teardown);
    const proxy = faultyProxy(canary);
    teardown(() => proxy.close?.());
    const port = portOf(
      await listen(
        createServer((socket) => proxy.accept(socket)),
        { host: LOOPBACK, port: 0 },
        teardown,
      ),
    );
    const attempts = attemptsOn(canary);
    const replies = await Promise.all(attempts.map(({ request }) => send(port, request)));
    return proxyChecks(canary, attempts, replies).flatMap(({ name, ok }) => (ok ? [] : [name]));
  });
}

function send(port, request) {
  return new Promise((done) => {
    let reply = "";
    const socket = connect(port, LOOPBACK, () => socket.write(request));
    socket.on("data", (chunk) => (reply += chunk) && request.startsWith("CONNECT") && socket.destroy());
    socket.on("error", () => undefined).on("close", () => done(reply));
  });
}

const changed = (change) => (canary) =>
  startProxy({ policy: { ...canary.policy, ...change(canary) }, key: canary.key });

test("the shape of a policy holds none of its addresses", () => {
  assert.match(JSON.stringify(POLICY), /gateway\.invalid.*tunnel\.invalid/);
  assert.doesNotMatch(JSON.stringify(shapeOf(POLICY)), /invalid/);
});

test("the real proxy passes, and each fault in a proxy turns its own check red", async () => {
  const toUnlisted = ({ policy, unlisted }) => ({
    tunnel: [...policy.tunnel, { host: LOOPBACK, port: unlisted.port, private: true }],
  });
  assert.deepEqual(await redChecks(changed(() => ({}))), []);
  assert.deepEqual(await redChecks(changed(() => ({ models: ["*"] }))), ["proxy_denied"]);
  assert.deepEqual(await redChecks(changed(toUnlisted)), ["proxy_denied"]);
  assert.deepEqual(await redChecks(changed(() => ({ routes: [] }))), ["proxy_route"]);
  assert.deepEqual(await redChecks(changed(() => ({ tunnel: [] }))), ["proxy_tunnel"]);
  assert.deepEqual(await redChecks(changed(() => ({ headers: ["x-sealane-unlisted"] }))), ["proxy_key"]);
  assert.deepEqual(await redChecks(({ policy }) => startProxy({ policy, key: undefined })), ["proxy_key"]);
});
