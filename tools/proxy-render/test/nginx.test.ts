import assert from "node:assert/strict";
import { createServer as createHttpsServer } from "node:https";
import { createServer } from "node:net";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  KEY,
  listen,
  makeCertificate,
  rawRequest,
  sendRaw,
  serveProxy,
  startEvents,
  startGateway,
} from "../../../tests/support/gateway.ts";
import { makeWorld } from "../../../tests/support/world.ts";

const ALLOWED = ["/v1/messages", "/v1/messages?beta=true", "/v1/chat/completions"];

const DENIED = [
  ...["GET", "HEAD", "PUT", "DELETE", "PATCH", "OPTIONS", "TRACE", "post"].map((method) => `${method} /v1/messages`),
  ...[
    "/",
    "/v1/models",
    "/v1/responses",
    "/v1/messages/batches",
    "/messages",
    "/v1/messagesx",
    "/v1/./messages",
    "/v1/x/../messages",
    "/v1/messages/../models",
    "/v1/messages/.",
    "/../v1/messages",
    "/v1/%2e/messages",
    "/v1/x/%2e%2e/messages",
    "/v1/messages/%2E%2E/models",
    "/v1/%6dessages",
    "/v1%2fmessages",
    "/v1/messages%00",
    "/v1/messages%0a",
    "/V1/messages",
    "/v1/Messages",
    "/v1/messages?BETA=true",
    "//v1/messages",
    "/v1//messages",
    "/v1/messages/",
    "/v1\\messages",
    "/v1/messages;a",
    "/v1/messages?",
    "/v1/messages?beta=false",
    "/v1/messages?beta=true&a=1",
    "/v1/messages?a=1&beta=true",
    "/v1/messages%3Fbeta=true",
    "/v1/chat/completions?beta=true",
    "/v1/messages#a",
    "*",
  ].map((target) => `POST ${target}`),
];

const FORGED = Object.fromEntries(
  [
    "host",
    "authorization",
    "x-api-key",
    "cookie",
    "content-type",
    "accept-encoding",
    "openai-organization",
    "x-forwarded-for",
    "x-http-method-override",
    "x-original-url",
    "x-omniroute-no-memory",
    "proxy-authorization",
    "upgrade",
    "anthropic_beta",
  ].map((name) => [name, "forged"]),
);

function worldWith(t, gateways) {
  const world = makeWorld(t);
  world.repo();
  world.write({ "sealane.json": JSON.stringify({ gateways }) });
  world.env.MADE_UP_KEY = KEY;
  const input = Object.keys(gateways).map((id) =>
    world.job({ id, agent: { backend: "command", command: "true", gateway: id } }),
  );
  return { ...world, render: (flags = "") => world.sh(`proxy-render ${flags}`, { input }) };
}

async function startNginx(t, world, flags = "") {
  const holder = createServer();
  const port = await listen(t, holder);
  const { stdout, stderr } = await world.render(`--format nginx --listen ${port} ${flags}`);
  assert.match(stderr, /nginx cannot enforce models/);
  assert.ok(!stdout.includes(KEY));
  world.write({ "nginx.conf": stdout, "keys/g/anthropic/key.conf": `set $sealane_key "${KEY}";` });
  holder.close();
  const nginx = world.start("exec nginx -p $PWD -c nginx.conf -g 'daemon off; master_process off;'");
  t.after(async () => void (nginx.kill(), await nginx));
  while (!(await sendRaw(port, rawRequest("GET /"))).status) {
    if (nginx.exitCode !== null) assert.fail((await nginx).stderr);
    await sleep(20);
  }
  return port;
}

const SERVERS = {
  nginx: startNginx,
  "the built-in proxy": async (t, world) =>
    (await serveProxy(t, { policy: (await world.render()).record.proxy, key: KEY })).port,
};

for (const [name, start] of Object.entries(SERVERS)) {
  test(`${name} passes the table of allowed and denied requests`, async (t) => {
    const { url, port: gatewayPort, requests } = await startGateway(t);
    const port = await start(t, worldWith(t, { g: { kind: "anthropic", url, key_env: "MADE_UP_KEY" } }));

    for (const line of [...DENIED, `POST ${url}/messages`, `CONNECT 127.0.0.1:${gatewayPort}`]) {
      const { status } = await sendRaw(port, rawRequest(line));
      assert.ok([400, 403, 405].includes(status), `${line} got ${status}`);
    }
    for (const headers of [{ "content-encoding": "gzip" }, { "transfer-encoding": "chunked" }]) {
      assert.equal((await sendRaw(port, rawRequest("POST /v1/messages", headers))).status, 400);
    }
    assert.deepEqual(requests, []);

    for (const target of ALLOWED) {
      assert.equal(
        (await sendRaw(port, rawRequest(`POST ${target}`, { ...FORGED, "anthropic-version": "v" }))).status,
        200,
        target,
      );
    }
    assert.deepEqual(
      requests.map(({ headers: { connection: _connection, ...headers }, ...request }) => ({ ...request, headers })),
      ALLOWED.map((target) => ({
        method: "POST",
        url: target,
        body: '{"model":"m"}',
        headers: {
          host: `127.0.0.1:${gatewayPort}`,
          "content-type": "application/json",
          "content-length": "13",
          "accept-encoding": "identity",
          "anthropic-version": "v",
          ...(target.includes("chat") ? { authorization: `Bearer ${KEY}` } : { "x-api-key": KEY }),
        },
      })),
    );
  });
}

test("a URL full of nginx's syntax stays text, and replies stream", async (t) => {
  const { port, requests } = await startGateway(t, (response) => startEvents(response).write("first"));
  const url = `http://127.0.0.1:${port}/";}$sealane_key'{/v1`;
  const nginx = await startNginx(t, worldWith(t, { g: { kind: "anthropic", url, key_env: "MADE_UP_KEY" } }));
  const reply = await fetch(`http://127.0.0.1:${nginx}/v1/messages`, { method: "POST", body: "{}" });
  assert.equal(String(Buffer.from((await reply.body.getReader().read()).value)), "first");
  assert.equal(decodeURIComponent(requests[0].url), `/";}$sealane_key'{/v1/messages`);
});

test("nginx checks the gateway's certificate", async (t) => {
  const [own, other] = [makeCertificate(makeWorld(t)), makeCertificate(makeWorld(t))];
  const { port } = await startGateway(t, undefined, createHttpsServer(own));
  for (const [{ path }, expected] of [
    [own, 200],
    [other, 502],
  ]) {
    const nginx = await startNginx(
      t,
      worldWith(t, { g: { kind: "anthropic", url: `https://localhost:${port}` } }),
      `--ca-file ${path}`,
    );
    assert.equal((await sendRaw(nginx, rawRequest("POST /v1/messages"))).status, expected);
  }
});

test("a config for several gateways passes nginx -t, with no network and no key file", async (t) => {
  const world = worldWith(t, {
    omniroute: { kind: "omniroute" },
    far: { kind: "openai", url: "https://a.test", key_command: "echo hush" },
  });
  const { stdout } = await world.render("--format nginx");
  assert.match(stdout, /listen 127.0.0.1:8750;.*x-omniroute-no-memory "true";.*listen 127.0.0.1:8751;/s);
  assert.doesNotMatch(stdout, /hush/);
  world.write({ "nginx.conf": stdout });
  const inside = "ip link set lo up && nginx -t -p $PWD -c nginx.conf";
  const { exitCode, stderr } = await world.sh(
    `unshare --map-current-user --keep-caps --net sh -c '${inside} -g "user root;"'`,
  );
  assert.equal(exitCode, 0, stderr);
});

test("a bad line leaves no config", async (t) => {
  const { exitCode, stdout, stderr } = await makeWorld(t).sh("proxy-render --format nginx", { input: "{\n" });
  assert.deepEqual([exitCode, stdout], [2, ""]);
  assert.match(stderr, /invalid_input: line 1/);
});
