import assert from "node:assert/strict";
import test from "node:test";
import { fakeSecret } from "../../../../tests/support/fake-secrets.ts";
import { commitObjectOf, messageOf } from "../../src/commit/commit-text.ts";

const subjectFor = (prompt) => messageOf({ id: "fix", commit: {} }, prompt, { grade: {}, receipt: {} }).split("\n")[0];

test("the subject is the prompt's first line, which closes no issue, or else names the job", () => {
  assert.equal(subjectFor("\r\n## Fixes #12\tnow\r\nMore"), "Fixes ＃12 now");
  assert.equal(subjectFor(" \n"), "Apply fix");
});

test("a long first line is cut between words, so no part of a secret is left", () => {
  assert.equal(
    subjectFor(`Stop the deploy script from printing ${fakeSecret.github()} again`),
    "Stop the deploy script from printing…",
  );
  assert.equal(subjectFor(fakeSecret.anthropic()), "Apply fix");
});

test("one receipt gives one commit, whenever its record was printed", () => {
  const blocks = { dispatch: { tree: "a" }, grade: { started_at: "2027-01-01T00:00:00Z" } };
  const commitAt = (started_at) => commitObjectOf({ commit: {} }, "Fix", { ...blocks, receipt: { started_at } });
  assert.equal(commitAt("2027-01-01T00:00:01Z"), commitAt("2027-01-02T00:00:00Z"));
});
