import assert from "node:assert/strict";
import test from "node:test";
import { routedJob } from "../../../tests/support/gateway.ts";
import { checkEffort, checkModels, checkRole } from "../src/agent.ts";

const CONFIG = {
  deny_models: ["*haiku*", "gpt-4*"],
  tiers: { claude: { light: "claude-haiku-5" } },
  gateways: {
    local: { kind: "openai", url: "https://a.test", models: ["gpt-*", "local/qwen*"] },
    omniroute: { kind: "omniroute", models: ["gpt-*"] },
  },
};

function verdictOn(agent, role = "worker") {
  const job = routedJob(agent, CONFIG, { role });
  try {
    for (const check of [checkRole, checkEffort, checkModels]) check(job);
    return "pass";
  } catch (error) {
    return error.code;
  }
}

const expectAll = (expected, agents, role) =>
  agents.forEach((agent) => assert.equal(verdictOn(agent, role), expected, JSON.stringify(agent)));

test("devin and opencode are workers only", () => {
  const workersOnly = [{ backend: "devin" }, { backend: "opencode", model: "openai/gpt-5.5" }];
  expectAll("pass", workersOnly);
  expectAll("role_denied", workersOnly, "reviewer");
  expectAll("pass", [{ backend: "codex" }, { backend: "claude" }, { backend: "command" }], "reviewer");
});

test("xhigh effort is for codex alone", () => {
  expectAll("pass", [
    { backend: "codex", effort: "xhigh" },
    { backend: "claude", effort: "high" },
  ]);
  expectAll(
    "effort_denied",
    ["claude", "opencode", "devin", "command"].map((backend) => ({ backend, effort: "xhigh" })),
  );
});

test("an opencode model has the form provider/model", () => {
  expectAll(
    "model_denied",
    [undefined, "gpt-5.5", "openai/", "/gpt-5.5"].map((model) => ({ backend: "opencode", model })),
  );
});

test("a model must be on its gateway's list, in the job's spelling or the gateway's", () => {
  expectAll("pass", [
    { backend: "codex", gateway: "local", model: "gpt-5.5" },
    { backend: "codex", gateway: "omniroute", model: "gpt-5.5" },
    { backend: "opencode", gateway: "local", model: "local/gpt-5.5" },
    { backend: "opencode", gateway: "local", model: "local/qwen3" },
  ]);
  expectAll(
    "model_denied",
    ["o3", "gpt-*", "gpt-5 5", "gpt-5,o3"].map((model) => ({ backend: "codex", gateway: "local", model })),
  );
});

test("deny_models beats the list, and holds for tiers, aliases, prefixes and every back end", () => {
  expectAll("model_denied", [
    { backend: "codex", gateway: "local", model: "gpt-4o" },
    { backend: "codex", gateway: "omniroute", model: "gpt-4o" },
    { backend: "claude", tier: "light" },
    { backend: "claude", model: "Haiku" },
    { backend: "opencode", model: "openai/gpt-4o" },
    { backend: "devin", model: "haiku" },
  ]);
});

test("an advisor is a second allowed model, for a worker with a gateway", () => {
  const agent = { backend: "codex", gateway: "local", model: "gpt-5.5" };
  expectAll("pass", [{ ...agent, advisor: "gpt-6" }]);
  expectAll(
    "model_denied",
    ["gpt-5.5", "gpt-4o", "o3"].map((advisor) => ({ ...agent, advisor })),
  );
  expectAll("role_denied", [{ ...agent, advisor: "gpt-6" }], "reviewer");
  expectAll("role_denied", [{ backend: "command", advisor: "gpt-6" }]);
});
