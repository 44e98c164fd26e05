import assert from "node:assert/strict";
import test from "node:test";
import { routedJob } from "../../../../tests/support/gateway.ts";
import { policyDigest, renderPolicy } from "../../src/index.ts";

const config = { gateways: { local: { kind: "openai", url: "http://127.0.0.1:1", models: ["gpt-*"] } } };
const policyOf = (agent) => renderPolicy(routedJob(agent, config));
const pathsOf = (agent) => policyOf(agent).routes.map(({ path }) => path);

test("a job gets the routes that its back end and its gateway share", () => {
  assert.deepEqual(pathsOf({ backend: "codex" }), ["/v1/responses"]);
  assert.deepEqual(pathsOf({ backend: "claude" }), ["/v1/messages"]);
  assert.deepEqual(pathsOf({ gateway: "local" }), ["/v1/responses", "/v1/chat/completions"]);
  assert.deepEqual(pathsOf({}), []);
});

test("a job may use its model and its advisor, as the gateway spells them", () => {
  const policy = policyOf({ backend: "opencode", model: "openai/gpt-5.5", advisor: "openai/o3" });
  assert.deepEqual([policy.models, policy.advisor], [["gpt-5.5", "o3"], "o3"]);
  assert.deepEqual(policyOf({ backend: "opencode", gateway: "local", model: "local/org/m" }).models, ["org/m"]);
  assert.deepEqual(policyOf({ backend: "opencode", gateway: "omniroute", model: "cx/m" }).models, ["cx/m"]);
  assert.deepEqual(policyOf({ backend: "opencode", gateway: "omniroute", model: "omniroute/cx/m" }).models, ["cx/m"]);
  assert.deepEqual(policyOf({ backend: "claude", model: "sonnet[1m]" }).models, ["claude-sonnet-*"]);
  assert.deepEqual(policyOf({ backend: "claude", model: "fable" }).models, ["claude-fable-*"]);
});

test("a job that names no model may use any that its gateway allows", () => {
  assert.deepEqual(policyOf({ backend: "codex", gateway: "local" }).models, ["gpt-*"]);
  assert.deepEqual(policyOf({ backend: "codex" }).models, ["*"]);
});

test("only OmniRoute is sent its two headers", () => {
  const added = (gateway) =>
    Object.entries(policyOf({ backend: "codex", gateway }).added_headers).filter(([name]) => name.startsWith("x-"));
  assert.deepEqual(added("omniroute"), [
    ["x-omniroute-no-memory", "true"],
    ["x-omniroute-compression", "off"],
  ]);
  assert.deepEqual(added("native"), []);
});

test("the digest follows the policy, and not the block around it", () => {
  const policy = policyOf({ backend: "codex" });
  assert.equal(policyDigest({ ...policy, started_at: "now" }), policyDigest(policy));
  assert.notEqual(policyDigest(policyOf({ backend: "codex", egress: ["a.test"] })), policyDigest(policy));
});
