import assert from "node:assert/strict";
import test from "node:test";
import { commitScript, shell, snapshotOf } from "../../../tests/support/checkouts.ts";
import { makeWorld } from "../../../tests/support/world.ts";
import { borrowTrees, resolveBase, runGit } from "../src/index.ts";

const pathsOf = (entries) => entries.map(({ path }) => path);
const file = (path) => ({ path, mode: "100644", content: Buffer.from(path) });

test("edits apply in order, displace what is in the way, and give trees that git accepts", async (t) => {
  const world = makeWorld(t);
  commitScript(world, "mkdir -p a/b c; echo >a/b/1; echo >a.x; echo >a0; echo >c/1; echo >d");
  const { base, trees } = await snapshotOf(world);
  assert.deepEqual(pathsOf(await trees.list(base.tree)), world.git("ls-files").split("\n"));
  assert.deepEqual(pathsOf(await trees.list(base.tree, ["d", "a/", "a/b", "d/x", "nope"])), ["a/b/1", "d"]);
  assert.deepEqual(await trees.list(base.tree, []), []);

  const removals = ["a/b/1", "a0/not-a-folder", "gone"].map((path) => ({ path, remove: true }));
  const tree = await trees.edit(base.tree, [file("c"), file("d/caf\\xE9"), file("gone/x"), ...removals]);
  assert.deepEqual(pathsOf(await trees.list(tree)), ["a.x", "a0", "c", "d/caf\\xE9"]);
  const summary = (await trees.changes(base.tree, tree)).map(({ path, after }) => `${after ? "+" : "-"}${path}`);
  assert.deepEqual(summary, ["-a/b/1", "+c", "-c/1", "-d", "+d/caf\\xE9"]);
  await runGit(["fsck", "--strict", tree], { env: trees.gitEnv });
  await assert.rejects(trees.edit(tree, [file("../out")]), { code: "unsupported_change" });
});

for (const [kind, byOffset] of [
  ["offsets", true],
  ["names", false],
]) {
  test(`borrowed trees read loose objects, and deltas by ${kind} after a repack, as git does`, async (t) => {
    const world = makeWorld(t);
    // Together the versions are more than the reader keeps.
    const repo = commitScript(world, "seq 300000 >a");
    shell(
      world,
      repo,
      'for n in 1 2 3 4 5 6; do sed -i "$((n * 6000))s/$/ edit/" a; git commit -qam $n; done; git clone -qs . ../clone',
    );
    const trees = await borrowTrees(await resolveBase(world.path("clone"), "HEAD"), world.dir);
    const oids = [0, 1, 2, 3, 4, 5, 6].map((back) => world.git("rev-parse", `HEAD~${back}:a`));
    const expected = oids.map((oid) => shell(world, repo, `git cat-file blob ${oid}`));
    assert.deepEqual(await trees.read(oids), expected);
    world.git("-c", `repack.useDeltaBaseOffset=${byOffset}`, "repack", "-adq");
    assert.match(`${shell(world, repo, "git verify-pack -s .git/objects/pack/*.idx")}`, /chain length/);
    assert.deepEqual(await trees.read(oids), expected);
    assert.equal(`${await runGit(["rev-list", "--count", trees.base.commit], { env: trees.gitEnv })}`, "7\n");
    await assert.rejects(trees.read(["1".repeat(40)]), { code: "git_failed" });
  });
}
