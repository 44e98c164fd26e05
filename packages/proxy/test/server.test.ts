import assert from "node:assert/strict";
import { connect, createServer } from "node:net";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { KEY, listen, policyFor, rawRequest, serveProxy } from "../../../tests/support/gateway.ts";

const STREAM = "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n";

const REPLIES = [
  "HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n{}",
  "HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n",
  "HTTP/1.1 099 Low\r\n\r\n",
  "HTTP/1.1 204 None\r\n\r\n",
  "HTTP/1.1 500 \x7f\r\nrequest-id: \xff\r\ncontent-length: 9\r\n\r\n{",
  `${STREAM}transfer-encoding: chunked\r\n\r\nc\r\ndata: null\n\n\r\nzz\r\n`,
  `${STREAM}content-encoding: gzip\r\n\r\n\x1f\x8b`,
  `${STREAM}\r\ndata: {"error":{"code":{"valueOf":1,"toString":1}},"usage":7,"choices":[null]}\n\n`,
  "not http",
  "",
];

const ENDINGS = ["end", "destroy", "resetAndDestroy", "pause"];

// An exception that escapes the proxy would end the whole batch, and a close that hangs would stall it.
test("whatever either end sends, and wherever it stops, the proxy closes and counts what it passed on", async (t) => {
  let answer;
  const port = await listen(
    t,
    createServer((socket) => socket.once("data", () => answer(socket))),
  );
  const model = rawRequest("POST /v1/responses", { connection: "keep-alive" });
  const requests = [
    model,
    model + model,
    rawRequest("POST /v1/responses", { expect: "100-continue", connection: "upgrade", upgrade: "websocket" }),
    rawRequest(`PUT http://127.0.0.1:${port}/`),
    `CONNECT 127.0.0.1:${port} HTTP/1.1\r\n\r\n${model}`,
    `CONNECT 127.0.0.1:8750 HTTP/1.1\r\n\r\n${model}`,
    `${model}CONNECT 127.0.0.1:${port} HTTP/1.1\r\n\r\n`,
  ];
  const run = fc.record({
    request: fc.constantFrom(...requests),
    cut: fc.constantFrom(0, 0, 0, 5, 60),
    reply: fc.constantFrom(...REPLIES),
    clientEnding: fc.constantFrom(...ENDINGS),
    gatewayEnding: fc.constantFrom(...ENDINGS),
    waitMs: fc.nat(8),
    max_tokens: fc.constantFrom(undefined, 1000),
  });

  const cases = fc.asyncProperty(
    run,
    async ({ request, cut, reply, clientEnding, gatewayEnding, waitMs, max_tokens }) => {
      answer = (socket) => socket.write(reply, "latin1", () => socket.destroyed || socket[gatewayEnding]());
      const changes = { tunnel: [{ host: "127.0.0.1", port }], budget: { max_requests: 9, max_tokens } };
      const proxy = await serveProxy(t, { policy: policyFor(`http://127.0.0.1:${port}`, changes), key: KEY });
      const client = connect(proxy.port, "127.0.0.1").on("error", () => {});
      await new Promise((sent) => client.write(request.slice(0, request.length - cut), sent));
      await sleep(waitMs);
      if (!client.destroyed) client[clientEnding]();
      await sleep(1);
      const { usage, log } = await proxy.close();
      client.destroy();
      assert.equal(usage.requests, log.split('"kind":"model"').length - 1);
      assert.doesNotMatch(log, /Cannot|is not a function/);
    },
  );
  await fc.assert(cases, { seed: 1, numRuns: 200, timeout: 60_000, endOnFailure: true });
});
