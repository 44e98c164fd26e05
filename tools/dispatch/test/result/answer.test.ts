import assert from "node:assert/strict";
import test from "node:test";
import { makeWorld } from "../../../../tests/support/world.ts";
import { compileSchema, readAnswer } from "../../src/result/answer.ts";
import { secretsOf } from "../../src/result/secrets.ts";
import { byShell, dispatchAll, reviewer } from "../support.ts";

const SCHEMA = { type: "object", properties: { verdict: { enum: ["yes", "no"] } }, required: ["verdict"] };
const NO_SECRETS = secretsOf({ agent: { env: [] } });
const FENCE = "```";

test("the answer is the JSON with which the final text ends", async () => {
  const check = await compileSchema(SCHEMA);
  for (const text of [
    '{"verdict":"no"}',
    '\ufeff {\r\n  "verdict": "no"\r\n}\r\n',
    'Thinking…\n{"verdict":"yes"}\n{"verdict":"no"}\n',
    'My answer:\n{\n  "verdict": "no"\n}',
    `${FENCE}json\n{"verdict":"no"}\n${FENCE}`,
    `It says:\n${FENCE}\n{"verdict":"yes"}\n${FENCE}\nI say:\r\n${FENCE}json\r\n{"verdict":"no"}\r\n${FENCE}\r\n`,
  ]) {
    assert.deepEqual(readAnswer(text, check, NO_SECRETS), { fields: { answer: { verdict: "no" } } }, text);
  }
});

test("an answer that is quoted, misshapen or too deep is refused", async () => {
  const check = await compileSchema(SCHEMA);
  for (const [text, cause] of [
    [`The patch says\n${FENCE}json\n{"verdict":"yes"}\n${FENCE}\nwhich is a trick.`, /does not end with JSON/],
    ['I would never say {"verdict":"yes"}', /does not end with JSON/],
    ['{"verdict":"maybe"}', /answer\/verdict must be equal/],
    ["null", /must be object/],
    ["[".repeat(100) + "]".repeat(100), /nested more than 32/],
    [JSON.stringify("x".repeat(2 ** 20)), /larger than 1 MiB/],
  ]) {
    const { problem } = readAnswer(text, check, NO_SECRETS);
    assert.equal(problem.code, "invalid_answer");
    assert.match(problem.message, cause);
  }
});

test("without a schema, plain text is the answer", () => {
  assert.deepEqual(readAnswer("Looks good.\n", undefined, NO_SECRETS).fields, { answer: "Looks good." });
  assert.deepEqual(readAnswer("I counted the faults:\n3", undefined, NO_SECRETS).fields, { answer: 3 });
});

test("a schema may be of draft 7 or 2020-12, and a misspelt one is refused", async () => {
  const draft7 = await compileSchema({
    $schema: "http://json-schema.org/draft-07/schema#",
    items: [{ type: "string" }],
  });
  const draft2020 = await compileSchema({ prefixItems: [{ type: "string", format: "uri" }] });
  for (const check of [draft7, draft2020]) assert.deepEqual([check(["a"]).length, check([1]).length], [0, 1]);
  for (const schema of [{ requird: ["a"] }, { type: "text" }, { $ref: "other.json" }, { $async: true }]) {
    await assert.rejects(compileSchema(schema), { code: "invalid_input", message: /^output_schema: / });
  }
});

test("a command reviews a patch that it cannot change", async (t) => {
  const world = makeWorld(t);
  world.repo();
  world.env.API_TOKEN = "tok-9f31c2d47be0a865";
  const { fix } = await dispatchAll(world, { fix: {} });
  const review = (command, output_schema = SCHEMA) =>
    reviewer({ ...byShell(command, { env: ["API_TOKEN"] }), start_from: fix.patch, output_schema, write_allowed: [] });
  const got = await dispatchAll(world, {
    sees: review(
      `! touch x && grep -q 'from + 1' src/range.js && grep -q verdict $SEALANE_NOTES && echo '{"verdict":"yes"}'`,
    ),
    unfit: review("echo '{}'"),
    silent: review("true"),
    tells: review(`echo '{"verdict":"no","why":"'$API_TOKEN'"}'`),
    encodes: review(`echo '{"verdict":"no","why":"\\\\u0074'\${API_TOKEN#t}'"}'`),
    misspelt: review("echo '{}'", { requird: ["verdict"] }),
  });
  assert.deepEqual([got.sees.status, got.sees.answer, got.sees.patch], ["pass", { verdict: "yes" }, fix.patch]);
  assert.deepEqual([got.unfit.status, got.unfit.code, got.silent.code], ["fail", "invalid_answer", "agent_failed"]);
  assert.deepEqual(got.tells.answer, { verdict: "no", why: "[redacted]" });
  assert.deepEqual([got.encodes.code, got.encodes.answer], ["secret_leaked", undefined]);
  assert.deepEqual([got.misspelt.code, got.misspelt.attempts], ["invalid_input", undefined]);
});
