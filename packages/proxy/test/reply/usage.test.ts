import assert from "node:assert/strict";
import test from "node:test";
import { events, proxied, sendJson, startEvents } from "../../../../tests/support/gateway.ts";
import { tokensOf } from "../../src/reply/usage.ts";

const responses = { input_tokens: 100, input_tokens_details: { cached_tokens: 40 }, output_tokens: 10 };
const chat = { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 40 }, completion_tokens: 10 };
const messages = { input_tokens: 35, cache_read_input_tokens: 40, cache_creation_input_tokens: 25, output_tokens: 10 };
const messageStart = { type: "message_start", message: { usage: { ...messages, output_tokens: 1 } } };

// Each stream gives its counts more than once, as real ones do.
const FORMATS = {
  "/v1/responses": [
    responses,
    [
      { type: "response.in_progress", response: { usage: responses, error: null } },
      { type: "response.completed", response: { usage: responses } },
    ],
  ],
  "/v1/chat/completions": [
    chat,
    [{ usage: { ...chat, completion_tokens: 4 } }, { choices: [], usage: chat }, { usage: null }, "[DONE]"],
  ],
  "/v1/messages": [
    messages,
    [
      messageStart,
      { type: "message_delta", usage: { output_tokens: 4 } },
      { type: "message_delta", usage: { input_tokens: null, output_tokens: 10 } },
      { type: "message_stop" },
    ],
  ],
};

for (const [path, [usage, stream]] of Object.entries(FORMATS)) {
  test(`${path} is counted once a request, streamed or not, with cached tokens inside the input`, async (t) => {
    const answer = (response, { body }) =>
      JSON.parse(body).stream
        ? startEvents(response).end(
            events(...stream)
              .replaceAll("\n", "\r\n")
              .trimEnd(),
          )
        : sendJson(response, { usage });
    const { post, close } = await proxied(t, answer);
    for (const isStream of [true, false]) await (await post(path, { model: "m", stream: isStream })).text();
    const totals = {
      requests: 2,
      unmetered_requests: 0,
      input_tokens: 200,
      cached_input_tokens: 80,
      output_tokens: 20,
    };
    const witness = await close();
    assert.deepEqual(witness.usage, { ...totals, by_model: { m: totals } });
    assert.equal(witness.failure, undefined);
  });
}

test("a count that is absent, empty, negative or no number is null, and zero is zero", () => {
  for (const [api, input, output] of [
    ["responses", "input", "output"],
    ["messages", "input", "output"],
    ["chat", "prompt", "completion"],
  ]) {
    const read = (count) => Object.values(tokensOf({ [`${input}_tokens`]: count, [`${output}_tokens`]: count }, api));
    for (const count of [undefined, null, "", "7", -1, 1.5, 1e300, true, [], {}])
      assert.deepEqual(read(count), [null, null, null]);
    assert.deepEqual(read(0), [0, null, 0]);
  }
  assert.equal(tokensOf({ input_tokens: 5, cache_read_input_tokens: -3 }, "messages").input_tokens, null);
});

test("a total over nothing measured is null", async (t) => {
  const { close } = await proxied(t);
  const nothing = { input_tokens: null, cached_input_tokens: null, output_tokens: null };
  assert.deepEqual((await close()).usage, { requests: 0, unmetered_requests: 0, ...nothing, by_model: {} });
});

test("usage is split by model, and advisor calls count whether measured or not", async (t) => {
  const answer = (response, { body }) => sendJson(response, JSON.parse(body).model === "m" ? { usage: responses } : {});
  const { post, close } = await proxied(t, answer, { models: ["m", "__proto__"], advisor: "__proto__" });
  for (const model of ["m", "__proto__", "__proto__"]) await (await post("/v1/responses", { model })).text();
  const { usage, advisorCalls, log } = await close();
  assert.deepEqual([usage.requests, usage.unmetered_requests, usage.input_tokens, advisorCalls], [3, 2, 100, 2]);
  assert.deepEqual(
    Object.entries(usage.by_model).map(([model, { input_tokens }]) => [model, input_tokens]),
    [
      ["m", 100],
      ["__proto__", null],
    ],
  );
  assert.equal(log.match(/"advisor":true/g).length, 2);
});

test("the placeholder output count of message_start is not taken for a measure", async (t) => {
  const { post, close } = await proxied(t, (response) => startEvents(response).end(events(messageStart)));
  await assert.rejects((await post("/v1/messages")).text());
  const { usage } = await close();
  assert.deepEqual([usage.input_tokens, usage.output_tokens], [100, null]);
});
