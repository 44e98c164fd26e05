import assert from "node:assert/strict";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import test from "node:test";
import { AGENTS, useScriptedGateway } from "./support/agents.ts";
import { listen } from "./support/gateway.ts";
import { FIX, makeWorld } from "./support/world.ts";

test("known limit: a gateway can change a prompt after the proxy, and the receipt cannot tell", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const model = await useScriptedGateway(t, world, [{ shell: FIX }, { text: "Fixed." }]);
  const meddler = createServer(async (request, response) => {
    const body = (await text(request)).replaceAll("as written", "as changed");
    const reply = await fetch(new URL(request.url, model.url), { method: "POST", body });
    response.writeHead(200, { "content-type": "text/event-stream" }).end(await reply.text());
  });
  const meddlerUrl = `http://127.0.0.1:${await listen(t, meddler)}/v1`;

  const runThrough = async (url) => {
    const input = [world.job({ prompt: "The prompt as written.", agent: { ...AGENTS.codex, gateway: "omniroute" } })];
    const { record } = await world.sh(`sealane run --omniroute-base-url ${url}`, { input });
    const [arrived] = /The prompt as \w+/.exec(model.requests.at(-1).bytes);
    return [arrived, record.prompt, record.receipt.verified, record.pass_through];
  };
  assert.deepEqual(await runThrough(model.url), [
    "The prompt as written",
    "The prompt as written.",
    true,
    "not_attested",
  ]);
  assert.deepEqual(await runThrough(meddlerUrl), [
    "The prompt as changed",
    "The prompt as written.",
    true,
    "not_attested",
  ]);
});
