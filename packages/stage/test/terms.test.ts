import assert from "node:assert/strict";
import test from "node:test";
import { digestOf } from "@sealane/records";
import { makeWorld } from "../../../tests/support/world.ts";
import { readJob } from "../src/pin/terms.ts";

test("empty hidden tests are refused, since any patch would pass them", (t) => {
  const world = makeWorld(t);
  world.write({ empty: "", blank: "\ufeff\r\n" });
  const read = (hidden) => readJob(world.job({ verify: { command: "true", ...hidden } }), digestOf);
  for (const hidden of [
    { test_patch: "" },
    { test_patch_file: world.path("empty") },
    { test_patch_file: world.path("blank") },
  ]) {
    assert.throws(() => read(hidden), { code: "invalid_input", message: /test_patch: is empty/ });
  }
  assert.equal(read({ test_patch: "diff" }).terms.verify.test_patch, digestOf("diff"));
});

test("the variables and the image under which tests run are part of how a job is judged", (t) => {
  const world = makeWorld(t);
  const policyOf = (sandbox) => readJob(world.job({ sandbox }), digestOf).terms.policy_digest;
  const policies = [undefined, { env: { STRICT: "1" } }, { engine: "docker", image: "node:24" }].map(policyOf);
  assert.deepEqual([new Set(policies).size, policyOf({ mounts: ["tools"] })], [3, policies[0]]);
});
