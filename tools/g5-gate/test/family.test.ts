import assert from "node:assert/strict";
import test from "node:test";
import { digestOf } from "@sealane/records";
import { recordAuthor, State } from "@sealane/store";
import { routedJob } from "../../../tests/support/gateway.ts";
import { makeWorld } from "../../../tests/support/world.ts";
import { checkReviewerFamily } from "../src/family.ts";

const [CODEX, CLAUDE] = [{ backend: "codex" }, { backend: "claude" }];

function history(t) {
  const state = new State(makeWorld(t).state).create();
  t.after(() => state.close());
  let count = 0;
  return {
    make(agent, { metered = [], start_from, patch = digestOf(`patch ${count++}`) } = {}) {
      recordAuthor(state, patch, routedJob(agent, {}, { start_from }), {
        by_model: Object.fromEntries(metered.map((model) => [model, {}])),
      });
      return patch;
    },
    review: (start_from, agent) => checkReviewerFamily(routedJob(agent, {}, { role: "reviewer", start_from }), state),
  };
}

test("a reviewer of the author's family is refused unless the job allows it", (t) => {
  const { make, review } = history(t);
  const patch = make({ backend: "opencode", model: "openai/o3" }, { metered: ["o3"] });
  assert.throws(() => review(patch, { ...CODEX, model: "gpt-5.5" }), {
    code: "same_family",
    message: /own model family \(openai\)/,
  });
  assert.throws(() => review(patch, CODEX), /own model family/);
  assert.deepEqual(review(patch, { ...CODEX, allow_same_family: true }), ["openai"]);
  assert.deepEqual(review(patch, { ...CLAUDE, model: "fable" }), ["openai"]);
});

test("the family is that of the models on the wire, the advisor among them, whatever the back end", (t) => {
  const { make, review } = history(t);
  const patch = make(CODEX, { metered: ["codex/us.anthropic.claude-opus-5", "gemini-3-pro"] });
  assert.deepEqual(review(patch, CODEX), ["anthropic", "google"]);
  assert.throws(() => review(patch, { ...CODEX, model: "gemini-3" }), /google/);
});

test("a patch keeps the authors of what it builds on, and of every job that made it", (t) => {
  const { make, review } = history(t);
  const first = make(CLAUDE);
  assert.throws(() => review(make(CODEX, { start_from: make(CODEX, { start_from: first }) }), CLAUDE), /anthropic/);
  assert.throws(() => review(make({ backend: "patch", patch: first }), CLAUDE), /anthropic/);
  assert.throws(() => review(make({ backend: "command" }, { patch: first }), CLAUDE), /anthropic/);
});

test("a family that is not known never passes as another one", (t) => {
  const { make, review } = history(t);
  const unrecorded = digestOf("from elsewhere");
  const unknown = [
    unrecorded,
    make(CODEX, { start_from: unrecorded }),
    make({ backend: "devin" }),
    make({ backend: "command", egress: ["a.test"] }),
    make(CODEX, { metered: ["fast"] }),
  ];
  for (const patch of unknown) assert.throws(() => review(patch, CLAUDE), /model that made the patch is not known/);
  assert.throws(() => review(make(CLAUDE), { ...CODEX, model: "fast" }), /reviewer's model is not known/);
});

test("where no model wrote the patch, or none reviews it, there is nothing to refuse", (t) => {
  const { make, review } = history(t);
  assert.deepEqual(review(make({ backend: "command" }), CLAUDE), []);
  assert.deepEqual(review(make(CLAUDE), { backend: "command" }), ["anthropic"]);
});
