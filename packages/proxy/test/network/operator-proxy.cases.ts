import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect } from "node:net";
import test from "node:test";
import {
  KEY,
  listen,
  makeCertificate,
  policyFor,
  rawRequest,
  sendRaw,
  serveProxy,
  startGateway,
} from "../../../../tests/support/gateway.ts";
import { makeWorld } from "../../../../tests/support/world.ts";
import { tunnelPolicy } from "../../src/index.ts";

const trustedPath = process.env.NODE_EXTRA_CA_CERTS;
const TRUSTED = { cert: readFileSync(trustedPath), key: readFileSync(trustedPath.replace(/pem$/, "key")) };
const LOGIN = `Basic ${btoa("me:p@ss")}`;

function setVariables(t, variables) {
  Object.assign(process.env, variables);
  t.after(() => Object.keys(variables).forEach((name) => delete process.env[name]));
}

/** A company's proxy, which alone can resolve gateway.test. */
async function companyProxy(t, scheme = "http://") {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push([request.url, request.headers["proxy-authorization"]]);
    response.end("from the proxy");
  });
  server.on("connect", ({ url, headers }, client) => {
    asked.push([url, headers["proxy-authorization"]]);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(connect(Number(url.split(":")[1]), "127.0.0.1").on("error", () => {})).pipe(client);
  });
  const address = `${scheme}me:p%40ss@127.0.0.1:${await listen(t, server)}`;
  setVariables(t, { HTTPS_PROXY: address, http_proxy: address });
  return asked;
}

async function askModel(t, host, certificate = TRUSTED) {
  const gateway = await startGateway(t, undefined, createHttpsServer(certificate));
  const proxy = await serveProxy(t, {
    policy: policyFor(gateway.url, { upstream: `https://${host}:${gateway.port}/v1` }),
    key: KEY,
  });
  const { status } = await proxy.post("/v1/responses");
  return { ...gateway, status, failure: (await proxy.close()).failure };
}

test("a model request goes through HTTPS_PROXY, with or without a scheme, to a gateway under the extra CA", async (t) => {
  for (const scheme of ["http://", ""]) {
    const asked = await companyProxy(t, scheme);
    const { status, port, requests } = await askModel(t, "gateway.test");
    assert.deepEqual(
      [status, asked, requests[0].headers.authorization],
      [200, [[`gateway.test:${port}`, LOGIN]], `Bearer ${KEY}`],
    );
  }
});

test("loopback, and a host in NO_PROXY, are not sent to the proxy", async (t) => {
  const asked = await companyProxy(t);
  setVariables(t, { NO_PROXY: "other.test, gateway.test" });
  assert.equal((await askModel(t, "localhost")).status, 200);
  assert.equal((await askModel(t, "gateway.test")).failure.class, "network");
  assert.deepEqual(asked, []);
});

test("a gateway whose certificate is not trusted never gets the key", async (t) => {
  const { status, failure, requests } = await askModel(t, "localhost", makeCertificate(makeWorld(t)));
  assert.deepEqual([status, failure.class, requests], [502, "other", []]);
  assert.match(failure.message, /NODE_EXTRA_CA_CERTS/);
});

test("the tunnel goes through the proxy too", async (t) => {
  const asked = await companyProxy(t);
  const { port, requests } = await startGateway(t);
  const proxy = await serveProxy(t, { policy: tunnelPolicy([{ host: "gateway.test", port, private: false }]) });
  await sendRaw(proxy.port, `CONNECT gateway.test:${port} HTTP/1.1\r\n\r\n${rawRequest("GET /inside")}`);
  assert.match((await sendRaw(proxy.port, rawRequest(`GET http://gateway.test:${port}/plain`))).text, /from the proxy/);
  assert.deepEqual(asked, [
    [`gateway.test:${port}`, LOGIN],
    [`http://gateway.test:${port}/plain`, LOGIN],
  ]);
  assert.equal(requests[0].url, "/inside");
});

test("a proxy that refuses is not taken for a bad key, and a silent one holds nothing up", async (t) => {
  const server = createServer();
  setVariables(t, { HTTPS_PROXY: `http://127.0.0.1:${await listen(t, server)}` });
  server.once("connect", (_request, client) => client.end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  const { failure } = await askModel(t, "gateway.test");
  assert.deepEqual([failure.class, failure.message], ["network", "the operator's proxy answered 403"]);

  const policy = policyFor(undefined, { upstream: "https://gateway.test/v1" });
  server.on("connect", () => {});
  assert.equal((await (await serveProxy(t, { policy, idleMs: 100 })).post("/v1/responses")).status, 504);

  const proxy = await serveProxy(t, { policy });
  const unanswered = assert.rejects(proxy.post("/v1/messages"));
  const [, waiting] = await once(server, "connect");
  await Promise.all([proxy.close(), unanswered, once(waiting.resume(), "end")]);
});

test("a proxy of a kind that is not supported is an error that does not quote it", async (t) => {
  setVariables(t, { HTTPS_PROXY: "socks5://me:hush@127.0.0.1:1" });
  const { failure } = await askModel(t, "gateway.test");
  assert.match(failure.message, /must be http:\/\/ or https:\/\//);
  assert.doesNotMatch(failure.message, /hush/);
});

test("a port where nothing listens is a 502 in the tunnel", async (t) => {
  const proxy = await serveProxy(t, { policy: tunnelPolicy([{ host: "localhost", port: 9, private: false }]) });
  assert.match(
    (await sendRaw(proxy.port, "CONNECT localhost:9 HTTP/1.1\r\n\r\n")).text,
    /^HTTP\/1.1 502.*ECONNREFUSED/s,
  );
});
