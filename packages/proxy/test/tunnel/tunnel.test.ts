import assert from "node:assert/strict";
import dns from "node:dns";
import { once } from "node:events";
import { syncBuiltinESMExports } from "node:module";
import { connect, createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import test from "node:test";
import {
  KEY,
  listen,
  proxied,
  rawRequest,
  sendRaw,
  serveProxy,
  startGateway,
} from "../../../../tests/support/gateway.ts";
import { tunnelPolicy } from "../../src/index.ts";

// The proxy of whoever runs the tests must not be used.
for (const name of Object.keys(process.env)) if (/proxy$/i.test(name)) delete process.env[name];

const tunnelTo = (t, ...targets) =>
  serveProxy(t, { policy: tunnelPolicy(targets.map((target) => ({ private: false, ...target }))), key: KEY });
const connectLine = (authority) => `CONNECT ${authority} HTTP/1.1\r\n\r\n`;

/** Has every name resolve to loopback, with no query sent. */
function resolveToLoopback(t) {
  const lookup = t.mock.method(dns.promises, "lookup", async () => [{ address: "127.0.0.1", family: 4 }]);
  t.mock.method(dns, "lookup", (host, options, done) => {
    assert.equal(host, "127.0.0.1", "the name was looked up a second time");
    (done ?? options)(null, options.all ? [{ address: host, family: 4 }] : host, 4);
  });
  syncBuiltinESMExports();
  t.after(() => (t.mock.restoreAll(), syncBuiltinESMExports()));
  return lookup.mock;
}

test("CONNECT carries bytes both ways, also those sent early and those after a half close", async (t) => {
  const echoAtEnd = createServer({ allowHalfOpen: true }, async (socket) => {
    const chunks = [];
    await once(
      socket.on("data", (chunk) => chunks.push(chunk)),
      "end",
    );
    socket.end(Buffer.concat(chunks));
  });
  const port = await listen(t, echoAtEnd);
  const proxy = await tunnelTo(t, { host: "127.0.0.1", port });
  const payload = "early".repeat(1_000_000);
  const reply = await buffer(connect(proxy.port, "127.0.0.1").end(connectLine(`127.0.0.1:${port}`) + payload));
  assert.ok(String(reply) === `HTTP/1.1 200 Connection Established\r\n\r\n${payload}`);
  const { usage, log } = await proxy.close();
  assert.deepEqual([usage, JSON.parse(log).target], [null, `127.0.0.1:${port}`]);
});

test("only the exact host and port are reached", async (t) => {
  const [listed, other] = [await startGateway(t), await startGateway(t)];
  const proxy = await tunnelTo(t, { host: "localhost", port: listed.port });
  for (const authority of [
    `localhost:${other.port}`,
    `127.0.0.1:${listed.port}`,
    `localhost:${listed.port}@127.0.0.1:${other.port}`,
  ]) {
    assert.equal((await sendRaw(proxy.port, connectLine(authority) + rawRequest("GET /"))).status, 403);
    assert.equal((await sendRaw(proxy.port, rawRequest(`GET http://${authority}/`))).status, 403);
  }
  assert.deepEqual([listed.requests, other.requests], [[], []]);
  await sendRaw(proxy.port, connectLine(`LocalHost:${listed.port}`) + rawRequest("GET /"));
  assert.equal(listed.requests.length, 1);
});

test("plain HTTP reaches a listed host under its own name, without the gateway's key", async (t) => {
  const registry = await startGateway(t, (response, { body }) =>
    response.writeHead(201, { etag: "e" }).end(`got ${body}`),
  );
  const proxy = await tunnelTo(t, { host: "127.0.0.1", port: registry.port });
  const headers = { host: "other.test", authorization: "Bearer registry", "proxy-authorization": "x" };
  const { status, text } = await sendRaw(
    proxy.port,
    rawRequest(`PUT http://127.0.0.1:${registry.port}/@a%2fb?v=1`, headers, "this"),
  );
  assert.equal(status, 201);
  assert.equal((await sendRaw(proxy.port, rawRequest(`TRACE http://127.0.0.1:${registry.port}/`))).status, 403);
  assert.match(text, /etag: e.*got this/s);
  const [{ url, headers: seen }] = registry.requests;
  assert.deepEqual(
    [url, seen.host, seen.authorization, seen["proxy-authorization"]],
    ["/@a%2fb?v=1", `127.0.0.1:${registry.port}`, "Bearer registry", undefined],
  );
});

test("a name with a private address is refused unless marked, and is then resolved once", async (t) => {
  const registry = await startGateway(t);
  const proxy = await tunnelTo(
    t,
    { host: "plain.test", port: registry.port },
    { host: "marked.test", port: registry.port, private: true },
  );
  const lookups = resolveToLoopback(t);
  const ask = (host) =>
    Promise.all([
      sendRaw(proxy.port, connectLine(`${host}:${registry.port}`) + rawRequest("GET /")),
      sendRaw(proxy.port, rawRequest(`GET http://${host}:${registry.port}/`)),
    ]);
  for (const { text } of [...(await ask("plain.test")), ...(await ask("unlisted.test"))])
    assert.match(text, /^HTTP\/1.1 403/);
  assert.deepEqual([registry.requests.length, lookups.callCount()], [0, 2]);
  await ask("marked.test");
  assert.deepEqual([registry.requests.length, lookups.callCount()], [2, 4]);
});

test("a listed host that hangs up is a 502 and no denial", async (t) => {
  const port = await listen(
    t,
    createServer((socket) => socket.destroy()),
  );
  const proxy = await tunnelTo(t, { host: "127.0.0.1", port });
  assert.equal((await sendRaw(proxy.port, rawRequest(`GET http://127.0.0.1:${port}/`))).status, 502);
  assert.deepEqual((await proxy.close()).denied, []);
});

test("a client that sends even its model requests through HTTP_PROXY is served", async (t) => {
  const { port, requests } = await proxied(t);
  await sendRaw(port, rawRequest("POST http://127.0.0.1:8750/v1/responses"));
  await sendRaw(port, connectLine("127.0.0.1:8750") + rawRequest("POST /v1/responses"));
  assert.deepEqual(
    requests.map(({ url }) => url),
    ["/v1/responses", "/v1/responses"],
  );
});

test("denials are listed once each, up to a cap, with no user info or query", async (t) => {
  const [proxy, { url }] = [await tunnelTo(t), await startGateway(t)];
  for (let count = 0; count < 2; count++)
    await sendRaw(proxy.port, rawRequest(`GET ${url.replace("//", "//me:hush@")}?token=hush`));
  for (let count = 0; count < 120; count++) await sendRaw(proxy.port, rawRequest(`GET /${count}`));
  const { denied, log } = await proxy.close();
  assert.deepEqual([denied.length, denied[0].target, denied[1].target], [100, `${url}?…`, "/0"]);
  assert.doesNotMatch(log, /hush/);
});
