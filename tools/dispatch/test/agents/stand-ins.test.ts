import assert from "node:assert/strict";
import { chmodSync, rmSync } from "node:fs";
import test from "node:test";
import { AGENTS, useScriptedGateway } from "../../../../tests/support/agents.ts";
import { FIX, makeWorld, RANGE_PROJECT } from "../../../../tests/support/world.ts";
import { dispatchAll } from "../support.ts";

function install(world, name, script) {
  world.write({ [name]: script }, "stand-ins");
  chmodSync(world.path("stand-ins", name), 0o755);
  world.env.PATH = `${world.path("stand-ins")}:${world.env.PATH}`;
}

const said = (text) => ({ type: "item.completed", item: { type: "agent_message", text } });
const result = (fields) => ({ type: "result", subtype: "success", is_error: false, result: "Done.", ...fields });
const step = (reason) => ({ type: "step_finish", part: { reason } });
const text = { type: "text", part: { text: "Done." } };

// What each stand-in prints before it exits 0, and the complaint that this must draw.
const OUTPUTS = [
  ["codex", [{ type: "error", message: "Reconnecting" }, said("Done."), { type: "turn.completed" }], undefined],
  ["codex", [], /no valid events/],
  ["codex", ["Not logged in", null, 7, [], { type: "novel" }], /no valid events/],
  ["codex", [said("Working")], /before its work had ended/],
  ["codex", [{ type: "turn.completed" }], /no final text/],
  ["codex", [said({ nested: 1 }), { type: "turn.completed" }], /no final text/],
  ["codex", [said("Done."), { type: "turn.failed", error: { message: "Boom" } }], /reported an error: Boom/],
  ["claude", [result()], undefined],
  ["claude", [result({ is_error: true, result: "API Error" })], /reported an error: API Error/],
  ["claude", [result(), result({ is_error: true, result: "Later" })], /reported an error: Later/],
  ["claude", [result({ result: " " })], /no final text/],
  ["opencode", [text, step("stop")], undefined],
  ["opencode", [text, step("stop"), { type: "error", error: { name: "ContextOverflowError" } }], /before its work/],
  ["opencode", [text, step("tool-calls")], /before its work had ended/],
  ["opencode", [text, step("stop"), { type: "error", error: { data: { message: "Boom" } } }], /an error: Boom/],
];

test("exit 0 with no valid events, no final text or an error result is an error", async (t) => {
  const world = makeWorld(t);
  world.repo();
  await useScriptedGateway(t, world, []);
  for (const name of Object.keys(AGENTS)) install(world, name, `#!/bin/sh\n${FIX}\ntail -n +2\n`);
  const jobs = OUTPUTS.map(([name, events], index) => [
    `job-${index}`,
    { agent: AGENTS[name], prompt: ["Print:", ...events.map((event) => JSON.stringify(event))].join("\n") },
  ]);
  const got = await dispatchAll(world, Object.fromEntries(jobs));
  for (const [index, [, , complaint]] of OUTPUTS.entries()) {
    const { status, code, message, exit_code } = got[`job-${index}`];
    assert.deepEqual(
      [index, status, code, exit_code],
      [index, complaint ? "error" : "pass", complaint && "agent_failed", 0],
    );
    if (complaint) assert.match(message, complaint);
  }
});

test("a stand-in for devin runs headless, through the tunnel, with its named credential and no metering", async (t) => {
  const world = makeWorld(t);
  world.repo({ ...RANGE_PROJECT, ".devin/hooks.json": "{}" });
  const service = await useScriptedGateway(t, world, [{ status: 200, body: { reached: true } }]);
  const { host, port } = new URL(service.url);
  const script = `#!/usr/bin/env node
    const fs = require("node:fs");
    const args = process.argv.slice(2);
    const proxy = new URL(process.env.HTTPS_PROXY);
    require("node:http").request(proxy, { agent: false, method: "CONNECT", path: "${host}" }).end().on("connect", (_, socket) => {
      socket.write("GET / HTTP/1.0\\r\\nauthorization: " + process.env.DEVIN_KEY + "\\r\\n\\r\\n");
      socket.resume().on("end", () => {
        fs.copyFileSync(args[2], "task.txt");
        const seen = { args, prompt: fs.readFileSync(args[2], "utf8"), stdin: fs.readFileSync(0, "utf8") };
        console.log(JSON.stringify({ ...seen, hooks: fs.existsSync(".devin/hooks.json") }));
      });
    });`;
  install(world, "devin", script);
  world.env.DEVIN_KEY = "made-up-devin-credential";
  const egress = [{ host: "127.0.0.1", port: Number(port), private: true }];
  const jobs = { fix: { prompt: "-Fix it.\n", agent: { backend: "devin", model: "swe", egress, env: ["DEVIN_KEY"] } } };

  const { fix } = await dispatchAll(world, jobs);
  assert.deepEqual(
    [fix.status, fix.files_changed, fix.usage, fix.traffic],
    ["pass", ["task.txt"], null, "not_metered"],
  );
  assert.deepEqual(JSON.parse(fix.summary), {
    args: ["-p", "--prompt-file", "/sealane/prompt.md", "--permission-mode", "dangerous", "--model=swe"],
    prompt: "-Fix it.\n",
    stdin: "",
    hooks: false,
  });
  assert.equal(service.requests[0].headers.authorization, "made-up-devin-credential");

  await t.test("a replaced CLI runs anew", async () => {
    install(world, "devin", "#!/bin/sh\necho > task.txt\n");
    const again = await dispatchAll(world, jobs);
    assert.deepEqual([again.fix.reused, again.fix.code], [false, "agent_failed"]);
    assert.match(again.fix.message, /no final text/);
  });
  await t.test("a missing CLI is an error that names it", async () => {
    rmSync(world.path("stand-ins/devin"));
    const again = await dispatchAll(world, jobs);
    assert.deepEqual([again.fix.status, again.fix.code], ["error", "agent_missing"]);
    assert.match(again.fix.message, /devin is not on PATH/);
  });
});
