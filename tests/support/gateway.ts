import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { renderPolicy, startProxy } from "../../packages/proxy/src/index.ts";
import { configSchema, jobSchema, resolveRoute } from "../../packages/records/src/index.ts";

export const KEY = "made-up-key/0123456789+abcdef";

/** Listens on a free loopback port until the test ends. */
export async function listen(t, server) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  t.after(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** A gateway that notes each request and answers it with `answer(response, request)`. */
export async function startGateway(t, answer = (response) => sendJson(response, {}), server = createHttpServer()) {
  const requests = [];
  server.on("request", async (request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, headers, body: String(await buffer(request).catch(() => "")) };
    requests.push(seen);
    answer(response, seen);
  });
  const port = await listen(t, server);
  return { port, url: `http://127.0.0.1:${port}/v1`, requests };
}

export function sendJson(response, value, status = 200, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
}

export const startEvents = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

export const events = (...values) =>
  values.map((value) => `data: ${typeof value === "string" ? value : JSON.stringify(value)}\n\n`).join("");

/** As much of a pinned job as its policy and its admission rest on. */
export function routedJob(agent, config = {}, fields = {}, choice = {}) {
  const command = (agent.backend ?? "command") === "command" && { backend: "command", command: "true" };
  const verify = fields.role !== "reviewer" && { verify: { command: "true" } };
  const job = jobSchema.parse({
    id: "a",
    repo: ".",
    prompt: "p",
    ...verify,
    ...fields,
    agent: { ...command, ...agent },
  });
  const parsed = configSchema.parse(config);
  const { gateway, ...models } = resolveRoute(job.agent, parsed, choice);
  return { ...job, agent: { ...job.agent, ...models }, gateway, deny_models: parsed.deny_models };
}

/** The policy of a job that may use model "m" over all three formats. */
export function policyFor(url, changes = {}) {
  const job = routedJob({ gateway: "omniroute", model: "m" }, {}, {}, { omnirouteBaseUrl: url });
  return { ...renderPolicy(job), ...changes };
}

/** A proxy with a loopback listener in the place of a sandbox. */
export async function serveProxy(t, options) {
  const proxy = startProxy(options);
  t.after(() => proxy.close());
  const port = await listen(t, createServer(proxy.accept));
  const post = (path, body = { model: "m" }, init = {}) =>
    fetch(`http://127.0.0.1:${port}${path}`, {
      method: "POST",
      body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
      ...init,
    });
  return { port, post, close: () => proxy.close() };
}

/** A gateway, and a proxy in front of it. */
export async function proxied(t, answer, changes = {}, options = {}) {
  const gateway = await startGateway(t, answer);
  const proxy = await serveProxy(t, { policy: policyFor(gateway.url, changes), key: KEY, ...options });
  return { ...proxy, requests: gateway.requests };
}

/** Sends bytes as they are, which no HTTP client would, and reads until the other end closes. */
export async function sendRaw(port, bytes) {
  const socket = connect(port, "127.0.0.1");
  let text = "";
  socket.on("data", (chunk) => (text += chunk)).on("error", () => {});
  socket.write(bytes);
  await new Promise((resolve) => socket.on("close", resolve));
  return { status: Number(text.split(" ")[1]), text };
}

export function rawRequest(line, headers = {}, body = '{"model":"m"}') {
  const all = { host: "proxy", connection: "close", "content-length": Buffer.byteLength(body), ...headers };
  return `${line} HTTP/1.1\r\n${Object.entries(all)
    .map(([name, value]) => `${name}: ${value}\r\n`)
    .join("")}\r\n${body}`;
}

/** A self-signed certificate for gateway.test and localhost, and the path of a file that holds it. */
export function makeCertificate(world) {
  const [key, path] = [world.path("tls.key"), world.path("tls.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:gateway.test,DNS:localhost"];
  const newKey = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key];
  execFileSync("openssl", ["req", "-x509", ...newKey, ...subject, "-out", path], { stdio: "pipe" });
  return { key: readFileSync(key), cert: readFileSync(path), path };
}
