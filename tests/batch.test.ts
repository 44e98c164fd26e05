import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { startSshd } from "./support/git-servers.ts";
import { eventually } from "./support/processes.ts";
import { makeWorld, ROOT, toLines } from "./support/world.ts";

const EXAMPLES = join(ROOT, "examples/batch");

const job = (id, command = "touch done") => ({
  id,
  repo: "repo",
  agent: { backend: "command", command },
  verify: { command: "test -f done" },
});

/** The operator works in HOME, with the examples on the PATH. */
function makeBatchWorld(t, jobs) {
  const world = makeWorld(t);
  world.repo({ README: "Hello\n" }, "home/repo");
  world.write({ "home/jobs.ndjson": toLines(jobs), "tmp/.keep": "" });
  Object.assign(world.env, { PATH: `${EXAMPLES}:${world.env.PATH}`, TMPDIR: world.path("tmp") });
  const run = async (line, exitCode = 0) => {
    const result = await world.sh(`cd; ${line}`);
    assert.equal(result.exitCode, exitCode, result.stderr);
    return result;
  };
  const linesOf = (path) => readFileSync(world.path(path), "utf8").split("\n").filter(Boolean);
  return { ...world, run, linesOf };
}

const findingsOf = ({ records }) => records.slice(0, -1).map(({ id, code }) => `${id} ${code}`);

test("GNU parallel over SSH, on a node with its own disk and key", async (t) => {
  // Of three shards, the first has typo, the second has fix and wrong, and the third is empty.
  const world = makeBatchWorld(t, [job("typo"), job("fix"), job("wrong", "touch wrong")]);
  const base = world.git("-C", "home/repo", "rev-parse", "HEAD");
  await world.run("prepare.sh jobs.ndjson batch 3");
  await world.run("git -C repo commit -qm Later --allow-empty; git clone -q repo ../node/repo");
  const { PATH, TMPDIR } = world.env;
  const ssh = await startSshd(t, world, { host: "node", env: { HOME: world.path("node"), PATH, TMPDIR } });
  await world.run(`parallel.sh batch -S node --ssh '${ssh.command}'`);
  const ledger = () => world.linesOf("state/ledger.ndjson");

  await t.test("doctor names the jobs of a missing shard, and a job that failed", async () => {
    const merged = await world.run("mv batch/shard-1 aside; merge.sh batch", 1);
    assert.deepEqual(findingsOf(merged), ["typo receipt_missing", "wrong receipt_failed"]);
  });

  await t.test("a late shard joins the ledger, and verified jobs are pushed on the prepared base", async () => {
    const merged = await world.run("mv aside batch/shard-1; merge.sh batch --push . --repo repo", 1);
    assert.deepEqual(findingsOf(merged), ["wrong receipt_failed"]);
    const format = "--format=%(refname:short) %(parent)";
    const branches = world.git("-C", "home/repo", "for-each-ref", format, "refs/heads/sealane");
    assert.deepEqual(branches.split("\n"), [`sealane/fix ${base}`, `sealane/typo ${base}`]);
  });

  await t.test("a second import changes nothing", async () => {
    const before = ledger();
    await world.run("merge.sh batch", 1);
    assert.deepEqual(ledger(), before);
  });

  await t.test("a shard that is run again elsewhere repeats no job that has a verdict", async () => {
    await world.run("shard.sh batch 2");
    assert.equal(readdirSync(world.path("home/batch/shard-2")).filter((name) => name.endsWith(".tar")).length, 1);
  });

  await t.test("a throwaway key, or an index that counts from 0, stops a shard before any work", async () => {
    assert.match((await world.run("shard.sh batch 0", 2)).stderr, /the shards 1 to 3/);
    const { stderr } = await world.run("HOME=$PWD/../throwaway shard.sh batch 1", 2);
    assert.match(stderr, /does not trust the signing key/);
  });

  await t.test("a receipt for an earlier version of a job is not pushed", async () => {
    world.write({ "home/batch/jobs.ndjson": toLines([{ ...job("typo", "touch done more"), base }]) });
    const merged = await world.run("merge.sh batch --push . --repo repo", 1);
    assert.deepEqual(
      [findingsOf(merged), world.linesOf("home/batch/pushed.ndjson")],
      [["typo task_digest_mismatch"], []],
    );
  });
});

test("a shard that is told to stop exports what it finished, and its next attempt takes up the rest", async (t) => {
  const world = makeBatchWorld(t, [job("quick", "touch done pretty.json"), job("slow", "sleep $PAUSE; touch done")]);
  await world.run(`jq '.agent.env = ["PAUSE"]' jobs.ndjson > repo/pretty.json; prepare.sh repo/pretty.json batch 1`);
  const shard = world.start("cd; PAUSE=200 exec shard.sh batch 1");
  let progress = "";
  shard.stderr.on("data", (chunk) => (progress += chunk));
  await eventually(() => progress.includes("quick: verified"));
  shard.kill("SIGTERM");
  assert.equal((await shard).exitCode, 143);

  const { stderr } = await world.run("PAUSE=0 shard.sh batch 1");
  assert.deepEqual(stderr.match(/\w+: verified/g), ["slow: verified"]);
  assert.deepEqual(readdirSync(world.path("tmp")), [".keep"]);

  await t.test("both attempts count, and a change to the original job file is not pushed", async () => {
    assert.equal((await world.run("merge.sh batch --push .", 1)).record.verified, 2);
    const pushed = world.linesOf("home/batch/pushed.ndjson").map((line) => JSON.parse(line).push);
    assert.deepEqual(
      pushed.map(({ findings }) => findings.map(({ path }) => path)),
      [["pretty.json"], []],
    );
  });
});

test("prepare.sh refuses a bad job and a folder that exists, and leaves nothing behind", async (t) => {
  const world = makeBatchWorld(t, [job("twin"), job("twin")]);
  assert.match((await world.run("prepare.sh jobs.ndjson batch 2", 2)).stderr, /line 1 has "twin" too/);
  assert.match((await world.run("prepare.sh jobs.ndjson repo 2", 2)).stderr, /repo exists/);
  assert.deepEqual(readdirSync(world.path("home")), ["jobs.ndjson", "repo"]);
});

test("actionlint accepts the matrix, and reads its scripts", async (t) => {
  const world = makeWorld(t);
  const workflow = join(EXAMPLES, "github-matrix.yml");
  const clean = await world.sh(`actionlint ${workflow}`);
  assert.deepEqual([clean.exitCode, clean.stdout], [0, ""]);
  assert.match((await world.sh(`sed 's/"$SHARD"/$SHARD*/' ${workflow} | actionlint -`)).stdout, /SC2086/);
});
