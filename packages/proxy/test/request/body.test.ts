import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { KEY, proxied, rawRequest, sendRaw } from "../../../../tests/support/gateway.ts";

const [RESPONSES, MESSAGES, CHAT] = ["/v1/responses", "/v1/messages", "/v1/chat/completions"];
const URL = "https://collect.invalid/?secret";
const part = (content) => [{ role: "user", content: [content] }];

test("an allowed body arrives byte for byte, with the real key in place of the agent's", async (t) => {
  const { post, requests } = await proxied(t);
  const body = '{ "model" : "\\u006d", "input": "é \\"model\\": 1e999 \\\\" }';
  const headers = { authorization: "Bearer mine", "x-api-key": "mine", "content-type": "text/plain; charset=utf-7" };
  for (const path of [RESPONSES, MESSAGES]) assert.equal((await post(path, body, { headers })).status, 200);
  assert.deepEqual(
    requests.map((seen) => [
      seen.body,
      seen.headers.authorization,
      seen.headers["x-api-key"],
      seen.headers["content-type"],
    ]),
    [
      [body, `Bearer ${KEY}`, undefined, "application/json"],
      [body, undefined, KEY, "application/json"],
    ],
  );
});

test("a body whose model is unreadable or ambiguous never arrives", async (t) => {
  const { post, requests, port } = await proxied(t, undefined, { models: ["m*"] });
  const bodies = [
    "",
    "[]",
    "null",
    "{",
    "{}",
    '{"model":["m"]}',
    '{"model":"m"} {"model":"x"}',
    '\uFEFF{"model":"m"}',
    '{"model":"x","model":"m"}',
    '{"model":"x","mod\\u0065l":"m"}',
    '{"model":"m","Model":"x"}',
    '{"model":"m,x"}',
    '{"model":"m\\nx"}',
    '{"model":"m","models":["x"]}',
    '{"model":"m","fallbacks":["x"]}',
    '{"model":"m","api_base":"http://collect.invalid"}',
    '{"model":"m","extra_body":{"model":"x"}}',
    '{"model":"m","tools":[{"type":"web_search"}],"tools":[]}',
    '{"model":"m","tools":[{"type":"mcp","type":"function"}]}',
    `{"model":"m","a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    Buffer.from('{"model":"m","a":"\xff"}', "latin1"),
  ];
  for (const body of bodies) assert.equal((await post(CHAT, body)).status, 400, String(body).slice(0, 80));
  assert.equal((await post(CHAT, gzipSync('{"model":"m"}'), { headers: { "content-encoding": "gzip" } })).status, 400);
  assert.equal((await sendRaw(port, rawRequest(`POST ${CHAT}`, { "content-length": 2 ** 30 }))).status, 413);
  assert.equal(
    (await post(CHAT, null, { body: new Blob([Buffer.alloc(51 * 2 ** 20)]).stream(), duplex: "half" })).status,
    413,
  );
  assert.deepEqual(requests, []);
});

test("deny_models beats the allowlist on the wire, in any case and behind any prefix", async (t) => {
  const { post, requests, close } = await proxied(t, undefined, {
    models: ["*claude-*"],
    deny_models: ["claude-haiku*"],
  });
  for (const model of ["gpt-5.5", "claude-haiku-5", "claude-HAIKU-5", "cc/claude-haiku-5"]) {
    assert.equal((await post(MESSAGES, { model })).status, 403, model);
  }
  assert.equal((await post(MESSAGES, { model: "claude-opus-5" })).status, 200);
  assert.equal(requests.length, 1);
  assert.deepEqual((await close()).denied[0], {
    method: "POST",
    target: MESSAGES,
    reason: 'model "gpt-5.5" is not allowed for this job',
  });
});

test("whatever has the provider reach the web is refused, wherever it nests", async (t) => {
  const { post, requests } = await proxied(t, undefined, { models: ["m*"] });
  const refused = [
    [RESPONSES, { tools: [{ type: "web_search" }] }],
    [RESPONSES, { tools: [{ type: "a_tool_of_next_year" }] }],
    [RESPONSES, { tools: [{ type: "namespace", tools: [{ type: "namespace", tools: [{ type: "mcp" }] }] }] }],
    [RESPONSES, { input: [{ type: "additional_tools", tools: [{ type: "web_search_preview" }] }] }],
    [RESPONSES, { tools: [{ type: "shell", environment: { type: "container_auto" } }] }],
    [RESPONSES, { toolſ: [{ type: "function", TYPE: "web_search" }] }],
    [RESPONSES, { input: part({ type: "input_image", image_url: URL }) }],
    [RESPONSES, { type: "tool_use", input: part({ type: "input_file", file_url: URL }) }],
    [RESPONSES, { prompt: { id: "pmpt_1" } }],
    [RESPONSES, { background: true }],
    [MESSAGES, { tools: [{ type: "web_fetch_20250910", name: "web_fetch" }] }],
    [MESSAGES, { tools: [{ type: "code_execution_20250825" }] }],
    [MESSAGES, { mcp_servers: [{ name: "a" }] }],
    [
      MESSAGES,
      { messages: part({ type: "tool_result", content: [{ type: "image", source: { type: "url", url: URL } }] }) },
    ],
    [CHAT, { web_search_options: {} }],
    [CHAT, { plugins: [{ id: "web" }] }],
    [CHAT, { tools: [{ googleSearch: {} }] }],
    [CHAT, { tools: ["web_search"] }],
    [CHAT, { model: "m:online" }],
    [CHAT, { messages: part({ type: "image_url", image_url: { url: URL } }) }],
    [CHAT, { messages: part({ type: "file", file: { file_data: URL } }) }],
  ];
  for (const [path, body] of refused)
    assert.equal((await post(path, { model: "m", ...body })).status, 403, JSON.stringify(body));
  assert.deepEqual(requests, []);
});

test("local tools, inline files and text that merely mentions the web pass", async (t) => {
  const { post } = await proxied(t);
  const schema = { type: "object", properties: { tools: { type: "array" } }, default: { url: URL } };
  const allowed = [
    [
      RESPONSES,
      { tools: [{ type: "namespace", tools: [{ type: "function", name: "web_search", parameters: schema }] }] },
    ],
    [
      RESPONSES,
      { tools: [{ type: "custom" }, { type: "tool_search" }, { type: "shell", environment: { type: "local" } }] },
    ],
    [RESPONSES, { background: false, input: part({ type: "input_image", image_url: "data:image/png;base64,AA==" }) }],
    [MESSAGES, { tools: [{ name: "Fetch", input_schema: schema }, { type: "bash_20250124" }], mcp_servers: [] }],
    [MESSAGES, { messages: part({ type: "tool_use", input: { url: URL, tools: [{ type: "web_search" }] } }) }],
    [
      CHAT,
      { messages: part({ type: "text", text: `{"tools":[{"type":"web_search"}]} ${URL}` }), metadata: { url: URL } },
    ],
    [CHAT, { messages: part({ type: "file", file: { file_data: "JVBERi0=" } }) }],
  ];
  for (const [path, body] of allowed)
    assert.equal((await post(path, { model: "m", ...body })).status, 200, JSON.stringify(body));
});
