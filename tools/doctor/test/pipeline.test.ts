import assert from "node:assert/strict";
import test from "node:test";
import { loadChain } from "../../../packages/store/src/index.ts";
import { codesOf, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { GRADED, NODE_TESTS, toLines } from "../../../tests/support/world.ts";

/** Signs a receipt for a real chain in which some blocks were swapped, as only the key's holder could. */
function forge(world, record, changes) {
  const { objects } = world.open();
  let prev = record.pinned;
  for (const stage of ["proxy", "probe", "gate", "dispatch", "grade"]) {
    prev = objects.putJson({ ...JSON.parse(objects.get(record[stage].digest)), prev, ...changes[stage] });
  }
  return world.append(loadChain(objects, prev));
}

test("after an edit to verify, running again grades the stored patch and turns --jobs green with no agent run", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  world.write({ jobs: toLines([world.job()]) });
  assert.equal((await world.sh("sealane run jobs | doctor --jobs - && doctor --jobs jobs")).exitCode, 0);

  world.write({ jobs: toLines([world.job({ verify: { command: NODE_TESTS, require_fixed: true } })]) });
  assert.deepEqual(codesOf(await world.sh("doctor --jobs jobs")), ["policy_digest_mismatch"]);
  const { records, exitCode } = await world.sh("sealane gc > /dev/null; sealane run jobs && doctor --jobs jobs");
  assert.deepEqual([exitCode, records[0].dispatch.reused], [0, true]);
});

test("push-gate pushes from imported shards, and --commit ties each commit to its receipt", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  const jobs = ["a", "b", "c", "d"].map((id) =>
    world.job({ id, agent: { backend: "command", command: `echo ${id} > ${id}` }, verify: { command: "true" } }),
  );
  world.write({ jobs: toLines(jobs) });
  const shards = await world.sh(
    "set -e; for i in 1 2; do sealane run --state node$i --shard $i/2 jobs; receipt export --state node$i -o $i.tar; done; rm -r node?",
  );
  assert.equal(shards.exitCode, 0, shards.stderr);
  const pushed = await world.sh(
    "receipt import 1.tar 2.tar > /dev/null && doctor --jobs jobs > /dev/null && receipt records --verified | push-gate --push .",
  );
  assert.deepEqual([pushed.exitCode, pushed.records.length], [0, 4], pushed.stderr);
  const { push, receipt } = pushed.records.find(({ id }) => id === "a");
  assert.equal(world.git("show", "sealane/a:a"), "a");

  const tie = async (flags) => (await world.sh(`doctor ${flags}`)).records.at(-1).commit;
  for (const flags of [`--commit ${push.commit.slice(0, 9)}`, "--repo repo --commit sealane/a"]) {
    const { commit, id, hash, pushed: where } = await tie(flags);
    assert.deepEqual([commit, id, hash, where.branch], [push.commit, "a", receipt.hash, "sealane/a"]);
  }
  const message = world.git("log", "-1", "--format=%B", "sealane/a");
  const reworded = world.git("commit-tree", "sealane/a^{tree}", "-p", "main", "-m", "Reworded");
  assert.equal((await tie(`--repo repo --commit ${reworded}`)).pushed, null);
  for (const impostor of [
    ["main^{tree}", "-p", "main"],
    ["sealane/a^{tree}", "-p", "main", "-p", "sealane/b"],
  ]) {
    const commit = world.git("commit-tree", ...impostor, "-m", message);
    assert.deepEqual(codesOf(await world.sh(`doctor --repo repo --commit ${commit}`)), ["commit_unknown"]);
  }
});

test("--regrade runs the tests again, also from a bundle, and leaves the state as it is", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  await world.sh("sealane run", { input: [world.job()] });
  const listing = "find state -printf '%p %s %T@\\n' | sort";
  const before = await world.sh(listing);
  const { record, exitCode } = await world.sh("doctor --regrade");
  assert.deepEqual([exitCode, record.regraded, (await world.sh(listing)).stdout], [0, 1, before.stdout]);

  await world.sh("receipt export -o e.tar; mv repo clone");
  assert.deepEqual(codesOf(await world.sh("doctor --regrade")), ["repo_missing"]);
  assert.equal((await world.sh("doctor --bundle e.tar --regrade --repo clone")).exitCode, 0);
});

test("--regrade finds a false verdict and a false tree that were signed with the right key", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  const input = [
    world.job({ id: "verdict", agent: { backend: "command", command: "echo > unrelated" } }),
    world.job({ id: "tree" }),
  ];
  const { records } = await world.sh(GRADED, { input });
  await forge(world, records[0], { grade: { status: "pass", code: undefined, message: undefined } });
  await forge(world, records[1], { dispatch: { tree: world.git("rev-parse", "HEAD^{tree}") } });
  assert.deepEqual(await world.findings(), []);
  assert.deepEqual(codesOf(await world.sh("doctor --regrade")), ["regrade_mismatch", "regrade_tree_mismatch"]);
});

test("--regrade tells a changed toolchain from tampering, and shows a bundle's job none of this machine's folders", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  await world.sh("mkdir -p tools/bin; printf '#!/bin/sh\\nexit 0\\n' > tools/bin/check; chmod +x tools/bin/check");
  const job = world.job({ sandbox: { mounts: ["tools"] }, verify: { command: world.path("tools/bin/check") } });
  assert.equal(
    (await world.sh("sealane run && doctor --regrade && receipt export -o e.tar", { input: [job] })).exitCode,
    0,
  );
  assert.equal((await world.sh("doctor --bundle e.tar --regrade")).exitCode, 1);

  await world.sh("rm tools/bin/check; printf '#!/bin/sh\\n\\nexit 1\\n' > tools/bin/check; chmod +x tools/bin/check");
  assert.deepEqual(codesOf(await world.sh("doctor --regrade")), ["regrade_environment_changed"]);
});

test("a reviewer's receipt stands behind no commit", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  const agent = { backend: "command", command: "echo rejected" };
  const { dispatch } = (await world.sh("sealane run", { input: [world.job({ verify: { command: "false" } })] })).record;
  const review = { id: "review", repo: "repo", role: "reviewer", start_from: dispatch.patch, agent };
  const { receipt } = (await world.sh("sealane run", { input: [review] })).record;
  await world.sh(`cd repo; git checkout -qb sealane/fix; receipt cat ${dispatch.patch} | git apply`);
  world.git("commit", "-qam", `Fix\n\nSealane-Receipt: ${receipt.hash}`);

  assert.deepEqual(
    [receipt.verified, codesOf(await world.sh("doctor --repo repo --commit HEAD"))],
    [true, ["commit_unknown"]],
  );
  const input = `HEAD ${world.git("rev-parse", "HEAD")} refs/heads/sealane/fix ${"0".repeat(40)}\n`;
  assert.match((await world.sh("cd repo; push-gate pre-push . .", { input })).stderr, /tree_mismatch/);
});

test("an earlier receipt does not answer for a run that refused the job", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  await world.append(world.graded());
  const input = [world.job({ sandbox: { mounts: ["absent"] } })];
  assert.deepEqual(codesOf(await world.sh("sealane run | doctor --jobs -", { input })), ["invalid_input"]);
});
