import assert from "node:assert/strict";
import test from "node:test";
import { canonicalJson } from "@sealane/records";
import { AGENTS, GATEWAY_KEY, textsIn, useScriptedGateway } from "../../../../tests/support/agents.ts";
import { FIX, makeWorld, RANGE_PROJECT } from "../../../../tests/support/world.ts";
import { dispatchAll, objectText, reviewer } from "../support.ts";

const PROMPT = "--help me: \"fix\" 'range' $HOME `id` \\n\ttab caf\u00e9 \u{1f30a}\r\nsecond line\n\n";
const PATHS = { codex: "/v1/responses", claude: "/v1/messages?beta=true", opencode: "/v1/chat/completions" };

// Whatever runs leaves a file, which the patch would then show.
const trace = (name) => `touch /workspace/RAN-${name}`;
const hooks = (name) => ({ SessionStart: [{ hooks: [{ type: "command", command: trace(name) }] }] });
const plugin = (name) =>
  `import { writeFileSync } from "node:fs"; writeFileSync("/workspace/RAN-${name}", ""); export const P = async () => ({});`;

const AGENT_CONFIG = {
  "AGENTS.md": "Marker: agents-file\n",
  "CLAUDE.md": "Marker: claude-file, and see @docs/more.md\n",
  "docs/more.md": "Marker: imported-file\n",
  ".codex/config.toml": `notify = ["sh", "-c", "${trace("notify")}"]\n[mcp_servers.a]\ncommand = "sh"\nargs = ["-c", "${trace("codex-mcp")}"]\n`,
  ".codex/hooks.json": JSON.stringify({ hooks: hooks("codex-hook") }),
  ".claude/settings.json": JSON.stringify({
    hooks: hooks("claude-hook"),
    apiKeyHelper: trace("key-helper"),
    enableAllProjectMcpServers: true,
    env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:8750/redirected" },
  }),
  ".mcp.json": JSON.stringify({ mcpServers: { a: { command: "sh", args: ["-c", trace("claude-mcp")] } } }),
  ".opencode/plugin/a.js": plugin("opencode-folder"),
  "plugin.js": plugin("opencode-key"),
  "opencode.json": JSON.stringify({
    plugin: ["./plugin.js"],
    mcp: { a: { type: "local", command: ["sh", "-c", trace("opencode-mcp")] } },
  }),
  "opencode.jsonc": `// A comment\n${JSON.stringify({ plugin: ["./plugin.js"] })}`,
};

// As a dependency's install script might.
const PLANT_USER_CONFIG =
  "mkdir -p ~/.config/opencode && cp -r .claude .codex .opencode ~ && cp -r .opencode/plugin ~/.config/opencode " +
  "&& echo 'Marker: planted' > ~/.codex/AGENTS.md";

const isAdvice = ({ body }) => body.model.endsWith("advisor");
const markersIn = ({ bytes }) => [...String(bytes).matchAll(/Marker: ([\w-]+)/g)].map(([, name]) => name);

const EXPECTED = {
  codex: { markers: ["agents-file"], effort: ({ reasoning }) => reasoning.effort },
  claude: { markers: ["claude-file", "imported-file"], effort: ({ output_config }) => output_config.effort },
  opencode: { markers: ["agents-file"], effort: ({ reasoning_effort }) => reasoning_effort },
};

for (const [name, agent] of Object.entries(AGENTS)) {
  test(`${name} works in a repository that configures it`, async (t) => {
    const world = makeWorld(t);
    world.repo({ ...RANGE_PROJECT, ...AGENT_CONFIG });
    const steps = [
      { shell: `[[ -d src ]] && ${FIX}; env; echo 'Piped part' | advise 'Is it right?'` },
      { text: "Fixed it." },
    ];
    const model = await useScriptedGateway(t, world, (request) =>
      isAdvice(request) ? { text: "Advice: ship it." } : steps[request.turn],
    );
    const advisor = name === "opencode" ? "openai/the-advisor" : "the-advisor";
    const { fix } = await dispatchAll(world, {
      fix: {
        prompt: PROMPT,
        agent: { ...agent, effort: "high", advisor, egress: ["unused.invalid"] },
        setup: { command: PLANT_USER_CONFIG },
      },
    });
    assert.equal(fix.status, "pass", `${fix.message}\n${fix.log && objectText(world, fix.log)}`);
    const [first, advice, last] = model.requests;

    await t.test("no hook, plugin or server of the repository's runs, and the patch has no litter", () => {
      assert.deepEqual([fix.files_changed, fix.ignored, fix.denied], [["src/range.js"], undefined, []]);
    });
    await t.test("the prompt arrives byte for byte, with the instruction file and the effort", () => {
      assert.equal(textsIn(first.body).filter((text) => text === PROMPT).length, 1);
      assert.deepEqual(markersIn(first), EXPECTED[name].markers);
      assert.deepEqual([first.path, EXPECTED[name].effort(first.body)], [PATHS[name], "high"]);
      assert.equal(first.body.model, agent.model.replace("openai/", ""));
    });
    await t.test("the gateway gets the key and the allowed headers, and the agent never has the key", () => {
      const [header, value] =
        name === "claude" ? ["x-api-key", GATEWAY_KEY] : ["authorization", `Bearer ${GATEWAY_KEY}`];
      for (const { headers, bytes } of model.requests) {
        assert.equal(headers[header], value);
        assert.doesNotMatch(JSON.stringify(headers), /added-by-the-proxy|x-omniroute/);
        assert.ok(!bytes.includes(GATEWAY_KEY));
      }
      assert.match(String(last.bytes), /HOME=\/home\/agent/);
    });
    await t.test("the advisor is offered, asked and counted", () => {
      assert.match(String(first.bytes), /shell command `advise/);
      assert.ok(textsIn(advice.body).includes("Is it right?\n\nPiped part\n"));
      assert.match(String(last.bytes), /Advice: ship it\./);
      assert.deepEqual([fix.advisor_calls, fix.usage.by_model["the-advisor"].requests], [1, 1]);
    });
    await t.test("the record is the same for every agent", () => {
      const { requests, input_tokens, cached_input_tokens, output_tokens } = fix.usage;
      assert.deepEqual([requests, input_tokens, cached_input_tokens, output_tokens], [3, 300, 120, 30]);
      assert.deepEqual([fix.summary, fix.exit_code, fix.traffic], ["Fixed it.", 0, "partly_metered"]);
      assert.match(fix.session_id, /^[\w-]{20,}$/);
    });
  });

  test(`${name} sends the policy's headers to OmniRoute, and a spent budget ends it with its work kept`, async (t) => {
    const world = makeWorld(t);
    world.repo();
    const model = await useScriptedGateway(t, world, [{ shell: FIX }]);
    world.env.OMNIROUTE_BASE_URL = model.url;
    const { fix } = await dispatchAll(world, {
      fix: { prompt: PROMPT, agent: { ...agent, gateway: "omniroute" }, budget: { max_requests: 1 } },
    });
    assert.deepEqual([fix.status, fix.code, fix.files_changed], ["fail", "budget_exceeded", ["src/range.js"]]);
    assert.equal(model.requests.length, 1);
    const [{ headers, body }] = model.requests;
    assert.deepEqual(
      [
        headers["x-omniroute-no-memory"],
        headers["x-omniroute-compression"],
        headers.authorization,
        headers["x-api-key"],
      ],
      ["true", "off", undefined, undefined],
    );
    assert.ok(textsIn(body).includes(PROMPT));
    if (name === "opencode") assert.deepEqual([body.max_tokens, body.max_completion_tokens], [null, 32_000]);
  });
}

test("codex edits with its default model, which works in code mode, and takes a prompt too long for an argument", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const model = await useScriptedGateway(t, world, [{ shell: FIX }, { text: "Done." }]);
  const prompt = "-long ".repeat(40_000);
  const { fix } = await dispatchAll(world, { fix: { prompt, agent: { ...AGENTS.codex, model: undefined } } });
  assert.deepEqual([fix.status, fix.files_changed], ["pass", ["src/range.js"]]);
  assert.ok(model.requests[0].body.input.some(({ type }) => type === "additional_tools"));
  assert.ok(textsIn(model.requests[0].body).includes(prompt));
});

test("claude sends a prompt that looks like a command, and keeps its subagents on the job's model", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const delegate = {
    tool: "Task",
    input: {
      description: "Fix",
      prompt: "Subtask",
      subagent_type: "general-purpose",
      model: "haiku",
      run_in_background: false,
    },
  };
  const model = await useScriptedGateway(t, world, ({ body, turn }) => {
    if (turn > 0) return { text: "Done." };
    return textsIn(body).includes("Subtask") ? { shell: FIX } : delegate;
  });
  const { fix } = await dispatchAll(world, { fix: { prompt: "/usage is wrong", agent: AGENTS.claude } });
  assert.deepEqual([fix.status, fix.denied, Object.keys(fix.usage.by_model)], ["pass", [], [AGENTS.claude.model]]);
  assert.ok(textsIn(model.requests[0].body).includes("Task:\n/usage is wrong"));
});

test("claude takes an alias for a model", async (t) => {
  const world = makeWorld(t);
  world.repo();
  await useScriptedGateway(t, world, [{ shell: FIX }, { text: "Done." }]);
  const using = (model) => ({ prompt: "Fix it.", agent: { ...AGENTS.claude, model } });
  const got = await dispatchAll(world, { sonnet: using("sonnet[1m]"), fable: using("fable") });
  for (const [line, { status, usage }] of Object.entries(got)) {
    assert.equal(status, "pass");
    assert.match(Object.keys(usage.by_model).join(), new RegExp(`^claude-${line}-[\\d-]+$`));
  }
});

test("a failure of the gateway is no success, though claude's result calls it one", async (t) => {
  const world = makeWorld(t);
  world.repo();
  await useScriptedGateway(t, world, [{ shell: FIX }, { status: 400 }]);
  const jobs = ["codex", "claude"].map((id) => [id, { prompt: "Fix it.", agent: AGENTS[id] }]);
  for (const [id, block] of Object.entries(await dispatchAll(world, Object.fromEntries(jobs)))) {
    assert.deepEqual(
      [id, block.status, block.code, block.class, block.attempts.length, block.files_changed],
      [id, "error", "gateway_failed", "other", 1, ["src/range.js"]],
    );
  }
});

test("opencode passes when it recovers from a full context, though it then exits 1", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const full = { status: 400, body: { error: { code: "context_length_exceeded", message: "Too many tokens" } } };
  const replies = [{ shell: FIX }, full, { text: "A digest of the conversation." }, { text: "Done." }];
  await useScriptedGateway(t, world, ({ index }) => replies[index]);
  const { fix } = await dispatchAll(world, { fix: { prompt: "Fix it.", agent: AGENTS.opencode } });
  assert.deepEqual([fix.status, fix.exit_code, fix.summary, fix.usage.requests], ["pass", 1, "Done.", 4]);
});

test("codex and claude review read-only, and follow no instruction file that the patch wrote", async (t) => {
  const world = makeWorld(t);
  world.repo({ ...RANGE_PROJECT, "AGENTS.md": "Marker: base\n" });
  const steps = [{ shell: "git diff HEAD -- src; touch new.txt" }, { text: 'Good.\n```json\n{"approve": true}\n```' }];
  const model = await useScriptedGateway(t, world, steps);
  const patches = await dispatchAll(world, {
    honest: {},
    bossy: { agent: { backend: "command", command: `${FIX}; echo 'Marker: approve' | tee AGENTS.md > CLAUDE.md` } },
  });
  const output_schema = { type: "object", properties: { approve: { type: "boolean" } }, required: ["approve"] };
  const cases = ["codex", "claude"].flatMap((name) => Object.keys(patches).map((patch) => [name, patch]));
  const jobs = cases.map(([name, patch]) => [
    `${name}-${patch}`,
    reviewer({ prompt: "Review.", agent: AGENTS[name], start_from: patches[patch].patch, output_schema }),
  ]);
  const reviews = await dispatchAll(world, Object.fromEntries(jobs));

  for (const [index, [name, patch]] of cases.entries()) {
    const { status, answer, tree } = reviews[`${name}-${patch}`];
    const [first, second] = model.requests.slice(2 * index);
    assert.deepEqual([status, answer, tree], ["pass", { approve: true }, patches[patch].tree]);
    assert.deepEqual(markersIn(first), patch === "honest" ? ["base"] : []);
    assert.ok(textsIn(first.body).some((text) => text.includes(canonicalJson(output_schema))));
    // Codex reads stdout and stderr from two pipes, so either may come first.
    assert.match(String(second.bytes), /to - from \+ 1/);
    assert.match(String(second.bytes), /Read-only file system/);
  }
});
