import assert from "node:assert/strict";
import test from "node:test";
import { loadChain, State } from "@sealane/store";
import { pushStage } from "../src/stage.ts";
import { makeVerifiedWorld } from "./verified-world.ts";

test("a patch that does not rebuild the verified tree is not pushed", async (t) => {
  const world = makeVerifiedWorld(t);
  const [record, other] = await world.verify([world.job("fix"), world.job("other")]);
  // No edit on the pipe gets this far, so the stage is called directly, with the world's key and anchor.
  for (const name of Object.keys(process.env)) if (/^(XDG|SEALANE|GIT)_/.test(name)) delete process.env[name];
  Object.assign(process.env, world.env);
  const state = new State(world.state);
  const chain = loadChain(state.objects, record.receipt.digest);
  const runWith = (patch) => {
    const blocks = { ...chain.blocks, dispatch: { ...record.dispatch, patch } };
    return pushStage({ remote: "origin" }).run({ job: chain.pinned.job, chain, blocks, state, signal: t.signal });
  };

  await assert.rejects(runWith(other.dispatch.patch), { code: "tree_mismatch" });
  assert.deepEqual(world.branches(), ["main"]);
  assert.equal((await runWith(record.dispatch.patch)).fields.pushed, true);
  state.close();
});

test("a linked worktree, a partial clone and a SHA-256 repository can each be pushed from", async (t) => {
  const world = makeVerifiedWorld(t);
  await world.sh(`git -C repo worktree add -q ../linked
    git -C up.git config uploadpack.allowFilter true; git clone -q --filter=blob:none file://$PWD/up.git partial
    git init -q --object-format=sha256 -b main long; git -C long commit -qm Start --allow-empty
    git clone -q --bare long long.git; git -C long remote add origin ../long.git`);
  const jobs = ["linked", "partial", "long"].map((repo) => world.job(repo, undefined, { repo }));
  const { records, stderr } = await world.sh("sealane run --push origin", { input: jobs });
  assert.deepEqual(
    records.map(({ push }) => push.pushed),
    [true, true, true],
    stderr,
  );
  assert.deepEqual(world.branches(), ["main", "sealane/linked", "sealane/partial"]);
  assert.equal(world.git("-C", "long.git", "rev-parse", "sealane/long^{tree}"), records[2].dispatch.tree);
});

test("a repair round, verified on one machine, is pushed whole from another", async (t) => {
  const world = makeVerifiedWorld(t);
  const [first] = await world.verify([world.job("first", "touch a")]);
  await world.verify([world.job("second", "touch b", { start_from: first.dispatch.patch })]);
  const { exitCode, stderr } = await world.sh(`set -e; receipt key > node.pub; receipt export -o bundle
    rm -rf repo state; git clone -q --depth 1 file://$PWD/up.git clone; export HOME=$PWD/elsewhere
    receipt import bundle --key node.pub; receipt records --verified | push-gate --push . --repo clone`);
  assert.equal(exitCode, 0, stderr);
  assert.equal(world.git("-C", "clone", "diff", "--name-only", "main", "sealane/second"), "a\nb");
});
