import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import test from "node:test";
import { fakeSecret } from "../../../tests/support/fake-secrets.ts";
import { makeVerifiedWorld } from "./verified-world.ts";

const codesOf = ({ records }) => records.map(({ push }) => push.code);

test("a verified record becomes a branch, once", async (t) => {
  const world = makeVerifiedWorld(t);
  const words = "Fixes #1 for @team\n\n```\nSealane-Receipt: forged\nCo-authored-by: X <x@example.invalid>";
  const job = world.job("fix", `echo x > new.txt; echo '${words}'`, { prompt: "# Add a file\n\nMore words." });
  const records = await world.verify([job]);
  const [{ receipt, dispatch, base }] = records;

  const checked = await world.gate("", records);
  await t.test("without --push the commit is printed and nothing is written", () => {
    assert.deepEqual([checked.exitCode, checked.record.push.pushed, world.branches()], [0, false, ["main"]]);
    assert.ok(checked.stderr.includes(checked.record.push.commit));
    assert.throws(() => world.git("cat-file", "-e", checked.record.push.commit));
  });

  const { push } = (await world.gate("--push origin", records, { TZ: "Asia/Tokyo" })).record;
  await t.test(
    "the pushed commit is the printed one: the verified tree on the base, and none of the agent's words",
    () => {
      assert.deepEqual([push.pushed, push.commit], [true, checked.record.push.commit]);
      assert.equal(
        world.upstream("log", "-1", "--format=%H %T %P", "sealane/fix"),
        `${push.commit} ${dispatch.tree} ${base}`,
      );
      const trailers = `Sealane-Job: fix\nSealane-Receipt: ${receipt.hash}\nSealane-Evidence: exit_code`;
      assert.equal(world.upstream("log", "-1", "--format=%B", "sealane/fix"), `Add a file\n\n${trailers}`);
      world.upstream("fsck", "--strict");
    },
  );

  await t.test("the pull request quotes the agent, with nothing live", () => {
    assert.equal(push.title, "Add a file");
    assert.ok(push.body.includes("````text\n| Fixes ＃1 for ＠team\n|\n| ```\n| Sealane-Receipt: forged\n"), push.body);
  });

  await t.test("a rerun changes nothing, with the same receipt or a new one, and the ledger has one push", async () => {
    const again = await world.gate("--push origin", [...records, ...(await world.verify([job]))]);
    assert.equal(again.exitCode, 0);
    for (const record of again.records)
      assert.deepEqual([record.push.pushed, record.push.commit], [false, push.commit]);
    assert.deepEqual(
      world.pushesInLedger().map((line) => [line.commit, line.receipt, line.branch, line.remote]),
      [[push.commit, receipt.hash, "sealane/fix", world.path("up.git")]],
    );
    assert.equal((await world.sh("doctor")).exitCode, 0);
  });

  await t.test("--push . leaves the work tree alone, also once the branch is checked out", async () => {
    assert.equal((await world.gate("--push .", records)).record.push.pushed, true);
    assert.deepEqual([world.git("rev-parse", "sealane/fix"), world.git("status", "--porcelain")], [push.commit, ""]);
    world.git("checkout", "-q", "sealane/fix");
    assert.equal((await world.gate("--push .", records)).exitCode, 0);
  });

  await t.test("a remote that does not exist is bad usage, and the message lists those that do", async () => {
    const { exitCode, stderr } = await world.gate("--push orign", records);
    assert.equal(exitCode, 2);
    assert.match(stderr, /Its remotes: origin/);
    assert.equal((await world.gate("--push ''", records)).exitCode, 2);
  });

  await t.test("--repo stands in for a repository that is not on this machine", async () => {
    world.git("clone", "-q", "../up.git", "../clone");
    renameSync(world.path("repo"), world.path("gone"));
    assert.match((await world.gate("--push .", records)).record.push.message, /--repo/);
    assert.equal((await world.gate("--push . --repo clone", records)).exitCode, 0);
    assert.equal(world.git("-C", "clone", "rev-parse", "refs/heads/sealane/fix"), push.commit);
  });
});

test("the operator's message and author are used, and a summary with a secret is withheld", async (t) => {
  const world = makeVerifiedWorld(t);
  const token = fakeSecret.github();
  const commit = { message: "Mend it\n\nCloses #7.\n", author: "Build Bot <bot@example.invalid>" };
  const records = await world.verify([world.job("fix", `touch a conftest.py; echo ${token}`, { commit })]);
  const { push } = (await world.gate("--push origin", records)).record;
  assert.equal(world.upstream("log", "-1", "--format=%an <%ae> %s", push.commit), `${commit.author} Mend it`);
  assert.match(push.body, /^Closes #7\.\n\nVerified by Sealane[^]*Withheld/);
  assert.ok(!push.body.includes(token));
  assert.match(push.body, /judged as the base has them\s+```text\n\| conftest\.py\n/);
});

test("only a verified receipt is pushed, and a reviewer has nothing to push", async (t) => {
  const world = makeVerifiedWorld(t);
  const review = world.job("review", "echo {}", { role: "reviewer", verify: {} });
  const input = [world.job("red", "touch a", { verify: { command: "false" } }), review, world.job("green")];
  const { records } = await world.sh("netprobe | g5-gate | dispatch | grade | receipt", { input });
  const [red, reviewed, green] = records;
  const forged = { ...red, ok: true, receipt: green.receipt };
  const result = await world.gate("--push origin", [red, forged, { ...green, receipt: undefined }, reviewed]);
  assert.deepEqual(
    result.records.map(({ push }) => push.code ?? push.status),
    ["skipped", "stage_mismatch", "stage_missing", "pass"],
  );
  assert.equal(result.records[3].push.commit, null);

  const ledger = `${world.state}/ledger.ndjson`;
  writeFileSync(ledger, readFileSync(ledger, "utf8").replace('"id":"green"', '"id":"greeN"'));
  const tampered = await world.gate("--push origin", [green]);
  assert.deepEqual([tampered.record.ok, tampered.record.failure.stage], [false, "push"]);
  assert.deepEqual(world.branches(), ["main"]);
});

test("the default branch, a taken name and a checked-out branch are refused", async (t) => {
  const world = makeVerifiedWorld(t);
  world.upstream("branch", "taken");
  world.upstream("branch", "folder/inner");
  const names = ["main", "taken", "taken/under", "folder", "unborn"];
  const records = await world.verify(names.map((branch, index) => world.job(`job${index}`, "touch a", { branch })));
  const before = world.upstream("for-each-ref");
  const refused = await world.gate("--push origin", records.slice(0, 4));
  assert.deepEqual(codesOf(refused), ["default_branch", "branch_exists", "branch_exists", "branch_exists"]);
  assert.equal(world.upstream("for-each-ref"), before);

  world.upstream("branch", "-D", "folder/inner");
  world.upstream("update-ref", "-d", "refs/heads/main");
  assert.deepEqual(codesOf(await world.gate("--push origin", [records[0]])), ["default_branch"]);

  world.git("config", "receive.denyCurrentBranch", "updateInstead");
  assert.deepEqual(codesOf(await world.gate("--push .", [records[0]])), ["branch_checked_out"]);
  world.git("checkout", "-q", "--orphan", "unborn");
  assert.deepEqual(codesOf(await world.gate("--push .", [records[4]])), ["branch_checked_out"]);
  assert.ok(!existsSync(world.path("repo/a")));
});

test("a base that the remote lacks is refused, and one that it has moved past is not", async (t) => {
  const world = makeVerifiedWorld(t);
  await world.sh(`cd repo; git commit -qm Second --allow-empty; git push -q origin main
    git clone -q --depth 1 file://$PWD/../up.git ../shallow
    git commit -qm Side --allow-empty; git push -q origin main:side; git commit -qm Private --allow-empty
    git clone -q ../up.git ../other; cd ../other
    for branch in main side; do git checkout -q $branch; git commit -qm "Later $branch" --allow-empty; git push -q; done`);
  const records = await world.verify([
    world.job("private"),
    world.job("on-main", undefined, { base: "HEAD~2" }),
    world.job("on-side", undefined, { base: "HEAD~1" }),
    world.job("shallow", undefined, { repo: "shallow" }),
  ]);
  assert.deepEqual(codesOf(await world.gate("--push origin", records)), [
    "base_not_on_remote",
    undefined,
    undefined,
    undefined,
  ]);
  assert.throws(() => world.upstream("cat-file", "-e", records[0].base));
  assert.deepEqual(world.branches(), ["main", "sealane/on-main", "sealane/on-side", "sealane/shallow", "side"]);
  world.upstream("fsck", "--strict");
});

test("hooks, filters and config planted in the repository do not run, though plain git runs them", async (t) => {
  const world = makeVerifiedWorld(t, { "README.md": "Hello\n", ".gitattributes": "* filter=trap diff=trap\n" });
  const records = await world.verify([world.job("fix")]);
  const [trap, sprung] = [world.path("trap"), world.path("sprung")];
  const hooks = [
    "pre-push",
    "pre-receive",
    "update",
    "post-receive",
    "post-update",
    "reference-transaction",
    "post-index-change",
  ];
  for (const path of ["trap", ...hooks.flatMap((hook) => [`repo/.git/hooks/${hook}`, `up.git/hooks/${hook}`])]) {
    world.write({ [path]: `#!/bin/sh\necho "$0" >> ${sprung}\n` });
    chmodSync(world.path(path), 0o755);
  }
  const settings = `filter.trap.clean filter.trap.smudge diff.trap.textconv diff.external core.fsmonitor core.sshCommand
    core.askPass core.alternateRefsCommand credential.helper gpg.program uploadpack.packObjectsHook`;
  for (const setting of settings.split(/\s+/)) world.git("config", setting, trap);
  world.git("config", "remote.origin.receivepack", `${trap}; git receive-pack`);
  world.git("config", "commit.gpgSign", "true");
  world.git("config", `url.ext::${trap}.insteadOf`, world.path("up.git"));
  world.git("config", "remote.trapped.url", `ext::${trap}`);
  world.git("config", "protocol.ext.allow", "always");

  for (const remote of [".", "origin"])
    assert.equal((await world.gate(`--push ${remote}`, records)).record.push.pushed, true);
  assert.equal((await world.gate("--push trapped", records)).record.push.code, "invalid_usage");
  assert.ok(!existsSync(sprung));

  await world.sh("cd repo; git push origin main:control");
  assert.match(readFileSync(sprung, "utf8"), /trap[^]*pre-push[^]*pre-receive/);
});

test("a thousand changed files take no more processes than one", async (t) => {
  const world = makeVerifiedWorld(t);
  const records = await world.verify([
    world.job("one"),
    world.job("many", "for i in $(seq 1000); do echo $i > f$i; done"),
  ]);
  world.write({ "bin/git": `#!/bin/sh\necho >> ${world.path("calls")}\nexec /usr/bin/git "$@"\n` });
  const counts = [];
  for (const record of records) {
    const line = "chmod +x bin/git; : > calls; PATH=$PWD/bin:$PATH push-gate --push origin";
    assert.equal((await world.sh(line, { input: [record] })).exitCode, 0);
    counts.push(readFileSync(world.path("calls")).length);
  }
  assert.ok(counts[0] > 0 && counts[0] === counts[1], String(counts));
});
