import assert from "node:assert/strict";
import test from "node:test";
import { events, proxied, sendJson, startEvents } from "../../../../tests/support/gateway.ts";

const costing = (tokens) => (response) =>
  setTimeout(sendJson, 10, response, { usage: { input_tokens: tokens, output_tokens: 0 } });

async function countServed(post, count) {
  const replies = await Promise.all(Array.from({ length: count }, () => post("/v1/responses")));
  await Promise.all(replies.map((reply) => reply.text()));
  return replies.filter(({ status }) => status === 200).length;
}

test("parallel requests do not get round max_requests, and a refusal is a 400 that says why", async (t) => {
  const onBudgetSpent = t.mock.fn();
  const { post, requests, close } = await proxied(t, costing(1), { budget: { max_requests: 3 } }, { onBudgetSpent });
  assert.equal(await countServed(post, 20), 3);
  const refusal = await post("/v1/responses");
  assert.equal(refusal.status, 400);
  assert.match((await refusal.json()).error.message, /budget_exceeded.*max_requests/);
  const { budgetExceeded, usage } = await close();
  assert.deepEqual([budgetExceeded, usage.requests, requests.length, onBudgetSpent.mock.callCount()], [true, 3, 3, 1]);
});

test("parallel requests do not get round max_tokens", async (t) => {
  const { post, close } = await proxied(t, costing(60), { budget: { max_requests: 99, max_tokens: 100 } });
  assert.equal(await countServed(post, 20), 2);
  assert.equal((await close()).budgetExceeded, true);
});

test("a job that uses its whole budget and asks for no more has not exceeded it", async (t) => {
  const { post, close } = await proxied(t, costing(50), { budget: { max_requests: 2, max_tokens: 100 } });
  assert.equal((await post("/v1/responses", { model: "denied" })).status, 403);
  assert.equal(await countServed(post, 2), 2);
  assert.equal((await close()).budgetExceeded, false);
});

test("leaving before the usage comes does not make a request free", async (t) => {
  const answer = (response) => startEvents(response).write(events({ type: "response.created" }));
  const { post, close } = await proxied(t, answer, { budget: { max_requests: 99, max_tokens: 100 } });
  await (await post("/v1/responses", { model: "m", input: "word ".repeat(100) })).body.cancel();
  assert.equal((await post("/v1/responses")).status, 400);
  assert.equal((await close()).usage.input_tokens, null);
});

test("a request that the gateway turned away costs no tokens", async (t) => {
  const { post } = await proxied(t, (response) => sendJson(response, {}, 429), {
    budget: { max_requests: 9, max_tokens: 1 },
  });
  for (let count = 0; count < 2; count++) assert.equal((await post("/v1/responses")).status, 429);
});
