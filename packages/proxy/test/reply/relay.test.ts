import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import {
  events,
  KEY,
  listen,
  policyFor,
  proxied,
  sendJson,
  serveProxy,
  startEvents,
  startGateway,
} from "../../../../tests/support/gateway.ts";

const PATH = "/v1/responses";
const DELTA = events({ type: "response.output_text.delta", delta: "a" });
const DONE = events({ type: "response.completed", response: { usage: { input_tokens: 7, output_tokens: 1 } } });

async function failureAfter(t, answer, path = PATH, options = {}) {
  const { post, close } = await proxied(t, answer, {}, options);
  const reply = await post(path);
  const text = await reply.text().catch(() => undefined);
  return { status: reply.status, text, failure: (await close()).failure };
}

test("200 streams at once each deliver their first event before any has ended", async (t) => {
  const open = [];
  const { post, close } = await proxied(t, (response) => {
    open.push(response);
    startEvents(response).write(DELTA);
  });
  const readers = await Promise.all(Array.from({ length: 200 }, async () => (await post(PATH)).body.getReader()));
  for (const reader of readers) assert.equal(String(Buffer.from((await reader.read()).value)), DELTA);
  for (const response of open) response.end(DONE);
  for (const reader of readers) while (!(await reader.read()).done);
  assert.equal((await close()).usage.input_tokens, 1400);
});

test("a stream on a reused connection survives a pause longer than the pool keeps an idle one", async (t) => {
  const { post, requests } = await proxied(t, (response) => {
    startEvents(response).write(DELTA);
    setTimeout(() => response.end(DONE), requests.length === 1 ? 0 : 4500);
  });
  for (let count = 0; count < 2; count++) assert.equal(await (await post(PATH)).text(), DELTA + DONE);
});

test("a client that does not read holds the gateway back, and nothing piles up between", async (t) => {
  const padding = events({ type: "response.output_text.delta", delta: "a".repeat(2 ** 16) });
  let sent = 0;
  const { post } = await proxied(t, async (response) => {
    startEvents(response);
    for (; sent < 2000; sent++) if (!response.write(padding)) await once(response, "drain");
  });
  const reply = await post(PATH);
  for (let before = -1; sent !== before; await sleep(200)) before = sent;
  assert.ok(sent < 1000, `${sent} events left the gateway`);
  await reply.body.cancel();
});

test("a client that leaves ends the request at the gateway, which is no failure", async (t) => {
  let closed;
  const { post, close } = await proxied(t, (response) => {
    closed = once(response, "close");
    startEvents(response).write(DELTA);
  });
  await (await post(PATH)).body.cancel();
  await closed;
  const { usage, failure, log } = await close();
  assert.deepEqual([usage.requests, failure, JSON.parse(log).outcome], [1, undefined, "abandoned"]);
});

test("closing the proxy ends an open stream and counts it", async (t) => {
  const { post, close } = await proxied(t, (response) => startEvents(response).write(DELTA));
  const reply = await post(PATH);
  assert.equal((await close()).usage.unmetered_requests, 1);
  await assert.rejects(reply.text());
});

test("a reset, and a stream with no final event, reach the client as a broken connection", async (t) => {
  const reset = (response) =>
    startEvents(response).write(DELTA, () => setTimeout(() => response.socket.resetAndDestroy(), 20));
  for (const answer of [reset, (response) => startEvents(response).end(DELTA)]) {
    const { text, failure } = await failureAfter(t, answer);
    assert.deepEqual([text, failure.class], [undefined, "network"]);
  }
});

test("a gateway that hangs up is a 502, and a silent one a timeout", async (t) => {
  const port = await listen(
    t,
    createServer((socket) => socket.destroy()),
  );
  const { post, close } = await serveProxy(t, { policy: policyFor(`http://127.0.0.1:${port}`) });
  assert.equal((await post(PATH)).status, 502);
  assert.equal((await close()).failure.class, "network");

  const silent = await failureAfter(t, () => {}, PATH, { idleMs: 100 });
  assert.deepEqual([silent.status, silent.failure.class], [504, "timeout"]);
  const stalled = await failureAfter(t, (response) => startEvents(response).write(DELTA), PATH, { idleMs: 300 });
  assert.equal(stalled.failure.class, "timeout");
});

test("a redirect is neither followed nor passed on", async (t) => {
  const elsewhere = await startGateway(t);
  const { status, failure } = await failureAfter(t, (response) =>
    response.writeHead(307, { location: elsewhere.url }).end(),
  );
  assert.deepEqual([status, failure.class, elsewhere.requests], [502, "other", []]);
});

test("the key comes back in no header, body, failure or log, even one byte at a time", async (t) => {
  const { post, close } = await proxied(t, async (response) => {
    response.writeHead(401, KEY, { "x-request-id": KEY, "x-echo": KEY, "request-id": "r1" });
    for (const character of `{"error":{"message":"${KEY} ${KEY.replace("/", "\\/")} ${KEY.replace("+", "\\u002B")} ${encodeURIComponent(KEY)}"}}`) {
      response.write(character);
      await sleep(1);
    }
    response.end();
  });
  const reply = await post(PATH);
  assert.equal((await reply.json()).error.message, "[redacted] [redacted] [redacted] [redacted]");
  assert.equal(reply.headers.get("request-id"), "r1");
  assert.doesNotMatch(JSON.stringify([reply.statusText, [...reply.headers], await close()]), /0123456789/);
});

test("a compressed reply is read, metered and blanked, and one that cannot be read is not passed on", async (t) => {
  const sending = (encoding, bytes) => (response) =>
    response.writeHead(200, { "content-type": "text/event-stream", "content-encoding": encoding }).end(bytes);
  for (const [encoding, compress] of [
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["br", brotliCompressSync],
  ]) {
    const { post, close } = await proxied(t, sending(encoding, compress(events(KEY) + DONE)));
    assert.equal(await (await post(PATH)).text(), events("[redacted]") + DONE);
    assert.equal((await close()).usage.input_tokens, 7);
  }
  assert.equal((await failureAfter(t, sending("rot13", KEY))).status, 502);
  assert.equal((await failureAfter(t, sending("gzip", KEY))).text, undefined);
  assert.match(
    (await failureAfter(t, sending("gzip", gzipSync(Buffer.alloc(33 * 2 ** 20, "a"))))).failure.message,
    /larger than 32 MiB/,
  );
});

test("a placeholder key is blanked in errors, and left alone in what the model wrote", async (t) => {
  const textAt = async (status) =>
    (await failureAfter(t, (response) => sendJson(response, "none", status), PATH, { key: "none" })).text;
  assert.deepEqual([await textAt(200), await textAt(401)], ['"none"', '"[redacted]"']);
});

test("a failure gets its class from the status and the body", async (t) => {
  const cases = [
    [401, {}, "auth"],
    [403, {}, "auth"],
    [403, { code: "model_not_found" }, "other"],
    [402, {}, "out_of_credits"],
    [429, { code: "insufficient_quota" }, "out_of_credits"],
    [400, { message: "Your credit balance is too low" }, "out_of_credits"],
    [429, {}, "rate_limited"],
    [500, {}, "overloaded"],
    [529, {}, "overloaded"],
    [504, {}, "timeout"],
    [400, { code: "context_length_exceeded" }, "context_length"],
    [400, { message: "prompt is too long" }, "context_length"],
    [400, { message: "unknown field timeout" }, "other"],
  ];
  for (const [status, error, expected] of cases) {
    const seen = await failureAfter(t, (response) => sendJson(response, { error }, status));
    assert.deepEqual([seen.status, seen.failure.class], [status, expected], JSON.stringify(error));
  }
});

test("an error inside a 200 stream is a failure too", async (t) => {
  const cases = [
    [PATH, { type: "response.failed", response: { error: { code: "rate_limit_exceeded" } } }, "rate_limited"],
    [PATH, { type: "error", code: "insufficient_quota" }, "out_of_credits"],
    ["/v1/messages", { type: "error", error: { type: "overloaded_error" } }, "overloaded"],
    ["/v1/chat/completions", { error: { code: 402, message: "pay" } }, "out_of_credits"],
  ];
  for (const [path, event, expected] of cases) {
    const { text, failure } = await failureAfter(t, (response) => startEvents(response).end(events(event)), path);
    assert.deepEqual([text, failure.class], [events(event), expected]);
  }
});

test("Retry-After is read as seconds, milliseconds or a date", async (t) => {
  const waitFor = async (headers) =>
    (await failureAfter(t, (response) => sendJson(response, {}, 429, headers))).failure.retryAfterMs;
  assert.equal(await waitFor({ "retry-after": "2" }), 2000);
  assert.equal(await waitFor({ "retry-after": "2", "retry-after-ms": "1500" }), 1500);
  assert.ok((await waitFor({ "retry-after": new Date(Date.now() + 3_600_000).toUTCString() })) > 3_000_000);
  assert.equal(await waitFor({ "retry-after": "soon" }), undefined);
});

test("a later success clears a failure, and the advisor's failures are not the agent's", async (t) => {
  const answer = (response, { body }) => sendJson(response, {}, JSON.parse(body).status);
  const told = [];
  const onFailure = ({ status }) => told.push(status);
  const { post, close } = await proxied(t, answer, { models: ["m", "wise"], advisor: "wise" }, { onFailure });
  for (const [model, status] of [
    ["m", 500],
    ["m", 200],
    ["wise", 401],
  ])
    await (await post(PATH, { model, status })).text();
  assert.deepEqual([(await close()).failure, told], [undefined, [500]]);
});
