import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { events, KEY, rawRequest, sendRaw, startEvents, startGateway } from "../../tests/support/gateway.ts";
import { eventually } from "../../tests/support/processes.ts";
import { count, duration, inTurns } from "../measure.ts";
import { newJob, worldWith } from "../work.ts";

/** The benchmark's network namespace is its own, so no port is taken. */
const NGINX_PORT = 8750;
const STREAM = { events: 100, pauseMs: 20 };
const STALL_MS = 250;

const DELTA = events({ choices: [{ delta: { content: "A few words of an answer. ".repeat(4) } }] });
const END = events({ choices: [], usage: { prompt_tokens: 1, completion_tokens: 1 } }, "[DONE]");

async function answer(response, seen) {
  startEvents(response).write(DELTA);
  const length = seen.body.includes("at length") ? STREAM.events : 1;
  seen.body = "";
  for (let sent = 1; sent < length; sent++) response.write(await sleep(STREAM.pauseMs, DELTA));
  response.end(END);
}

async function startBoth(t) {
  const world = worldWith(t, 1);
  const { url } = await startGateway(t, answer);
  world.env.MADE_UP_KEY = KEY;
  world.write({
    "sealane.json": JSON.stringify({ gateways: { g: { kind: "openai", url, key_env: "MADE_UP_KEY" } } }),
    "keys/g/openai/key.conf": `set $sealane_key "${KEY}";`,
  });
  const agent = { backend: "command", command: "true", gateway: "g", model: "m" };
  const input = [newJob({ agent, budget: { max_requests: 100_000 } })];

  await world.sh(`proxy-render --format nginx --listen ${NGINX_PORT} >nginx.conf`, { input });
  const nginx = world.start("exec nginx -p $PWD -c nginx.conf -g 'daemon off; master_process off;'", {
    timeout: 0,
    stderr: "inherit",
  });
  t.after(async () => void (nginx.kill(), await nginx));
  await eventually(async () => (await sendRaw(NGINX_PORT, rawRequest("GET /"))).status);

  const own = fork(new URL("../serve-proxy.ts", import.meta.url), { env: world.env });
  t.after(() => own.disconnect());
  own.send((await world.sh("proxy-render", { input })).record.proxy);
  const [port] = await once(own, "message");
  const residentMb = () => /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${own.pid}/status`, "utf8"))[1] / 1024;
  return { port, residentMb };
}

/** The wait for each piece of a streamed reply, which must arrive whole. */
async function waitsFor(port, agent, content) {
  const body = Buffer.from(JSON.stringify({ model: "m", stream: true, messages: [{ role: "user", content }] }));
  const headers = { "content-type": "application/json" };
  let last = performance.now();
  const sent = request(`http://127.0.0.1:${port}/v1/chat/completions`, { method: "POST", agent, headers }).end(body);
  const [response] = await once(sent, "response");
  const waits = [];
  let text = "";
  for await (const chunk of response) {
    waits.push(performance.now() - last);
    [last, text] = [performance.now(), text + chunk];
  }
  assert.ok(response.statusCode === 200 && text.startsWith(DELTA) && text.endsWith(END), text);
  return waits;
}

export async function* proxy(t) {
  const { port, residentMb } = await startBoth(t);
  const agent = new Agent({ keepAlive: true });
  t.after(() => agent.destroy());

  for (const [size, bytes] of Object.entries({ "1 kB": 1e3, "100 kB": 1e5, "1 MB": 1e6 })) {
    const content = 'A line of "code" and its output.\n'.repeat(bytes / 36);
    const measures = [port, NGINX_PORT].map((each) => async () => (await waitsFor(each, agent, content))[0]);
    const [own, nginx] = await inTurns(201, measures);
    yield {
      work: `Proxy: first byte, ${size} request`,
      measured: duration(own),
      baseline: `nginx: ${duration(nginx)}`,
      ratio: `${own > nginx ? "+" : ""}${duration(own - nginx)}`,
      target: "+2 ms",
      isMet: own - nginx <= 2,
    };
  }

  const longestPause = async (each) => {
    const streams = await Promise.all(Array.from({ length: 200 }, () => waitsFor(each, agent, "Answer at length.")));
    return Math.max(...streams.flatMap((waits) => waits.slice(1)));
  };
  const resident = [];
  const [own, nginx] = await inTurns(5, [
    () => longestPause(port).finally(() => resident.push(residentMb())),
    () => longestPause(NGINX_PORT),
  ]);
  yield {
    work: `Proxy: longest pause in 200 streams at once, an event every ${STREAM.pauseMs} ms`,
    measured: duration(own),
    baseline: `nginx: ${duration(nginx)}`,
    ratio: `${(own / nginx).toFixed(2)}x`,
    target: `no stall (${STALL_MS} ms)`,
    isMet: own < STALL_MS,
  };
  const [first, last] = [resident[0], resident.at(-1)];
  yield {
    work: `Proxy: memory after ${count(200 * resident.length)} streams`,
    measured: `${count(last)} MB`,
    baseline: `200: ${count(first)} MB`,
    ratio: `${(last / first).toFixed(2)}x`,
    target: "flat (1.2x)",
    isMet: last / first <= 1.2,
  };
}
