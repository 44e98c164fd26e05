import assert from "node:assert/strict";
import test from "node:test";
import { routedJob } from "../../../../tests/support/gateway.ts";
import { checkGatewayChoice, configSchema, parseOrThrow, provenanceOf } from "../../src/index.ts";

// Nothing here opens a connection.
const route = (agent, config, choice) => routedJob({ backend: "codex", ...agent }, config, {}, choice);
const readGateways = (gateways) => parseOrThrow(configSchema, { gateways }, "invalid_usage");
const urlOf = (url, kind = "openai") =>
  route({ backend: "command", gateway: "g" }, { gateways: { g: { kind, url } } }).gateway.url;

test("native is the default, and is the vendor that the back end or the model belongs to", () => {
  const keyOf = (backend, model) => route({ backend, model, gateway: "native" }).gateway.key_env;
  assert.deepEqual(
    [keyOf("codex"), keyOf("opencode", "openai/m"), keyOf("command", "gpt-5.5")],
    Array(3).fill("OPENAI_API_KEY"),
  );
  assert.deepEqual(
    [keyOf("claude"), keyOf("opencode", "anthropic/m"), keyOf("command", "claude-x")],
    Array(3).fill("ANTHROPIC_API_KEY"),
  );
  assert.throws(() => keyOf("opencode", "google/m"), /openai\/… and anthropic\/… only/);
  assert.deepEqual(route({}).gateway, route({ gateway: "native" }).gateway);
});

test("native is never left silently", () => {
  assert.equal(provenanceOf(route({}, {}, { omnirouteBaseUrl: "not even valid" }).gateway), undefined);
  assert.throws(() => readGateways({ native: { kind: "openai", url: "https://a.test" } }), /vendor's own API/);
});

test("the command back end has a gateway only if it names one", () => {
  assert.equal(route({ backend: "command" }, {}, { provider: "omniroute" }).gateway, null);
});

test("the gateway's key cannot be passed to the agent", () => {
  assert.throws(() => route({ env: ["OPENAI_API_KEY"] }), /the proxy adds the key/);
  assert.deepEqual(route({ env: ["OTHER"] }).agent.env, ["OTHER"]);
});

test("a tier resolves through the config", () => {
  const config = { tiers: { codex: { deep: "gpt-5.5" } } };
  assert.equal(route({ tier: "deep" }, config).agent.model, "gpt-5.5");
  assert.throws(() => route({ tier: "light" }, config), /no tiers\.codex\.light/);
});

test("a back end is refused a gateway that it cannot talk to", () => {
  const gateways = { o: { kind: "openai", url: "https://a.test" }, a: { kind: "anthropic", url: "https://a.test" } };
  assert.throws(() => route({ gateway: "a" }, { gateways }), /codex back end cannot talk/);
  assert.throws(() => route({ backend: "claude", gateway: "o" }, { gateways }), /claude back end cannot talk/);
});

test("an unknown gateway and a subscription login are refused by name", () => {
  assert.throws(() => route({ gateway: "constructor" }), /no gateway "constructor".*native, omniroute/);
  for (const gateway of ["subscription", "chatgpt", "claude-max"])
    assert.throws(() => route({ gateway }), /Subscription logins/);
  assert.throws(
    () => checkGatewayChoice({ provider: "https://me:hush@a.test" }, readGateways({})),
    /no gateway of that name/,
  );
});

test("a URL means the same with or without /v1, a trailing slash or the route", () => {
  for (const ending of ["", "/", "/v1", "/v1/", "//v1", "/v1/chat/completions", ":443/v1 "]) {
    assert.equal(urlOf(`HTTPS://A.test${ending}`), "https://a.test/v1");
  }
  assert.equal(urlOf("https://a.test/api"), "https://a.test/api/v1");
  assert.equal(urlOf("https://a.test/v1beta/openai/"), "https://a.test/v1beta/openai");
  assert.equal(urlOf("https://a.test/bare/responses"), "https://a.test/bare");
  assert.equal(urlOf("https://a.test/v1/team/anthropic", "anthropic"), "https://a.test/v1/team/anthropic/v1");
});

test("plain HTTP leaves the machine only where the config says so", () => {
  const gateway = { kind: "openai", url: "http://gpu.test:8000" };
  assert.throws(() => readGateways({ g: gateway }), /unencrypted/);
  assert.equal(readGateways({ g: { ...gateway, allow_http: true } }).gateways.g.url, gateway.url);
});

test("a gateway's fields must agree", () => {
  assert.throws(() => readGateways({ g: { kind: "openai" } }), /url: is required/);
  assert.throws(
    () => readGateways({ g: { kind: "openai", url: "https://a.test", key_env: "A", key_command: "b" } }),
    /not both/,
  );
  assert.throws(() => readGateways({ g: { kind: "omniroute", key_env: "A" } }), /takes no key/);
  assert.throws(() => readGateways({ 'a";\nb': { kind: "omniroute" } }), /a name has/);
});

test("OmniRoute's endpoint is the flag or variable, else the config's, else the default", () => {
  const config = { gateways: { omniroute: { kind: "omniroute", url: "http://[::1]:2" } } };
  assert.equal(
    route({}, config, { provider: "omniroute", omnirouteBaseUrl: "http://127.0.0.1:3" }).gateway.url,
    "http://127.0.0.1:3/v1",
  );
  assert.equal(route({ gateway: "omniroute" }, config).gateway.url, "http://[::1]:2/v1");
  assert.equal(route({ gateway: "omniroute" }).gateway.url, "http://127.0.0.1:21128/v1");
});

test("spellings of one OmniRoute endpoint and model are pinned alike", () => {
  const spellings = [
    ["http://127.0.0.1:7/v1", "cx/gpt-5.5"],
    ["HTTP://localhost:007/", "gpt-5.5"],
    ["http://127.1:7/v1/", "codex/gpt-5.5"],
  ];
  for (const [omnirouteBaseUrl, model] of spellings) {
    const { gateway, agent } = route({ gateway: "omniroute", model }, {}, { omnirouteBaseUrl });
    assert.deepEqual([gateway.url, agent.model], ["http://127.0.0.1:7/v1", "cx/gpt-5.5"]);
  }
  assert.equal(route({ gateway: "omniroute", model: "other/m" }).agent.model, "other/m");
});

test("a bad OmniRoute endpoint is refused and never echoed", () => {
  const unechoed = (error) => error.code === "invalid_usage" && !error.message.includes("hush");
  const urls = [
    "https://hush.test/v1",
    "http://127.0.0.1.hush.test",
    "http://0.0.0.0/hush",
    "http://hush@127.0.0.1",
    "http://@127.0.0.1/hush",
    "http://127.0.0.1\\@hush.test",
    "http://127.0.0.1/?hush",
    "http://127.0.0.1/hush?",
    "http://127.0.0.1/#hush",
    "http://127.0.0.1:0/hush",
    "http://127.0.0.1:/hush",
    "http://127.0.0.1:65536/hush",
    "http://127.0.0.1:hush",
    "ftp://127.0.0.1/hush",
    "127.0.0.1/hush",
    "",
  ];
  for (const url of urls) {
    assert.throws(
      () => checkGatewayChoice({ provider: "omniroute", omnirouteBaseUrl: url }, readGateways({})),
      unechoed,
      url,
    );
  }
  for (const url of [...urls, 21128, ["http://127.0.0.1/hush"]]) {
    assert.throws(
      () => readGateways({ omniroute: { kind: "omniroute", url, allow_http: true } }),
      unechoed,
      String(url),
    );
  }
});
