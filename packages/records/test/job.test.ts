import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import fc from "fast-check";
import { jobSchema, parseOrThrow } from "../src/index.ts";

const JOB = { id: "a", repo: ".", agent: { backend: "command", command: "true" }, verify: { command: "true" } };
const parse = (fields) => parseOrThrow(jobSchema, { ...JOB, ...fields }, "invalid_input");

test("a minimal job gets safe defaults", () => {
  const { base, role, write_allowed, timeout_s, budget, agent } = parse({});
  assert.deepEqual(
    [base, role, write_allowed, timeout_s, budget, agent.egress, agent.env],
    ["HEAD", "worker", ["**"], 1800, { max_requests: 500 }, [], []],
  );
});

test("each job has its own copy of a default list", () => {
  parse({}).verify.editable.push("**");
  assert.deepEqual(parse({}).verify.editable, []);
});

for (const [fields, message] of [
  [{ write_alowed: [] }, /unknown field "write_alowed"; did you mean "write_allowed"\?/],
  [{ verify: { command: "x", retrys: 1 } }, /verify: unknown field "retrys"; did you mean "retries"\?/],
  [{ verify: { command: "x", zzzzzzzzzz: 1 } }, /the known ones are command, /],
  [{ repo: undefined }, /repo: is required/],
  [{ id: "a b" }, /id: must be/],
  [{ verify: undefined }, /verify\.command: is required for a worker/],
  [{ agent: { backend: "codex" } }, /prompt: is required by the codex back end/],
  [{ agent: { backend: "codx" } }, /agent\.backend: .*"codex"/],
  [{ agent: { backend: "patch" } }, /exactly one of patch and patch_file/],
  [{ prompt: "a", prompt_file: "b" }, /not both/],
  [{ write_allowed: ["../x"] }, /write_allowed\[0\]: must be relative/],
  [{ write_allowed: ["!test/**"] }, /write_allowed\[0\]: must be relative/],
  [{ write_allowed: "src/**" }, /write_allowed: .*array/],
  [{ verify: { command: " \n" } }, /verify\.command: must not be blank/],
  [{ role: "reviewer", verify: { fail_to_pass: ["a"] } }, /verify\.fail_to_pass: is for a worker/],
  [{ sandbox: { env: { A: 1 } } }, /sandbox\.env\.A: .*expected string/],
  [{ setup: { command: "x", egress: [5] } }, /egress\[0\]: must be "host", "host:port" or an object/],
  [{ setup: { command: "x", egress: ["http://a"] } }, /egress\[0\]: must be "host"/],
  [{ verify: { command: "x", allow_failing: true } }, /allow_failing: must be "base" or a list/],
  [{ timeout_s: 1e10 }, /timeout_s: /],
  [{ commit: { author: "A <a@b>\nX: y" } }, /commit\.author: must have the form/],
]) {
  test(`a job with ${JSON.stringify(fields)} is refused, with field and remedy`, () => {
    assert.throws(() => parse(fields), { code: "invalid_input", message });
  });
}

test("git takes every branch name that a job may have", () => {
  const name = fc.array(fc.constantFrom("a", "b", ".", "/", "-", "@", "{", ".lock", "~", " "), {
    minLength: 1,
    maxLength: 5,
  });
  const names = new Set(fc.sample(name, { seed: 1, numRuns: 400 }).map((parts) => parts.join("")));
  const branches = [...names].flatMap((text) => [
    ...(jobSchema.safeParse({ ...JOB, branch: text }).success ? [text] : []),
    ...(jobSchema.safeParse({ ...JOB, id: text }).success ? [`sealane/${text}`] : []),
  ]);
  assert.ok(branches.length > 20);
  for (const branch of branches)
    assert.equal(spawnSync("git", ["check-ref-format", `refs/heads/${branch}`]).status, 0, branch);
});
