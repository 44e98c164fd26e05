import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fakeSecret } from "../../../tests/support/fake-secrets.ts";
import { ROOT } from "../../../tests/support/world.ts";
import { makeVerifiedWorld } from "./verified-world.ts";

const EXAMPLES = join(ROOT, "examples/push");

test("as a pre-push hook", async (t) => {
  const world = makeVerifiedWorld(t);
  const records = await world.verify([
    world.job("fix"),
    world.job("named", undefined, { branch: "topic" }),
    world.job("bad", "touch CODEOWNERS"),
  ]);
  await world.gate("--push .", records);
  await world.sh(`cp ${EXAMPLES}/pre-push.sh repo/.git/hooks/pre-push`);
  const inRepo = (line) => world.sh(`cd repo; set -e; ${line}`);
  const refuses = async (line, reason) => {
    const { exitCode, stderr } = await inRepo(line);
    assert.match(stderr, reason);
    assert.deepEqual([exitCode, world.branches()], [1, ["main"]]);
  };
  const from = (branch) => `git checkout -q --detach ${branch}`;

  await t.test("it refuses an amended tree, on a branch of any name", async () => {
    const amend = "touch extra; git add extra; git commit -q --amend --no-edit";
    await refuses(`${from("sealane/fix")}; ${amend}; git push origin HEAD:refs/heads/sealane/fix`, /tree_mismatch/);
    await refuses(`${from("topic")}; ${amend}; git push origin HEAD:refs/heads/topic`, /tree_mismatch/);
  });

  await t.test("it refuses a commit on top, a secret in a reworded message, and the default branch", async () => {
    const push = "git push origin HEAD:refs/heads/sealane/fix";
    await refuses(`${from("sealane/fix")}; git commit -qm More --allow-empty; ${push}`, /receipt_missing/);
    const reword = `git commit -q --amend -m ${fakeSecret.github()} -m "$(git log -1 --format=%b)"`;
    await refuses(`${from("sealane/fix")}; ${reword}; ${push}`, /\(commit message\) \(secret\)/);
    await refuses("git push origin sealane/fix:main", /default_branch/);
  });

  await t.test("it applies the rules to a verified tree that was committed by hand", async () => {
    const commit = `touch CODEOWNERS; git add .; git commit -qm Mine -m 'Sealane-Receipt: ${records[2].receipt.hash}'`;
    await refuses(
      `git checkout -qb sealane/bad main; ${commit}; git push origin sealane/bad`,
      /CODEOWNERS \(protected_path\)/,
    );
  });

  await t.test("it lets verified branches, other people's branches and deletions through", async () => {
    const { exitCode, stderr } = await inRepo(`git checkout -qb mine main; git commit -qm Mine --allow-empty
      git push origin sealane/fix topic mine; git push origin :topic`);
    assert.equal(exitCode, 0, stderr);
    assert.deepEqual(world.branches(), ["main", "mine", "sealane/fix"]);
  });
});

test("the recipe opens one draft for each pushed branch, and hands over title and body unchanged", async (t) => {
  const world = makeVerifiedWorld(t);
  const commit = { message: '--web $(touch run) "quoted"' };
  const records = await world.verify([world.job("fix", undefined, { commit }), world.job("bad", "touch CODEOWNERS")]);
  const pushed = (await world.gate("--push origin", records)).records;
  // Stands in for gh, which needs a forge.
  world.write({
    "bin/gh":
      '#!/bin/sh\nif [ "$2" = list ]; then ls | grep -c ^body; exit 0; fi\nprintf "%s\\n" "$@" >> args; cat > body\n',
  });

  const line = `chmod +x bin/gh; PATH=$PWD/bin:$PATH ${EXAMPLES}/draft-pull-requests.sh --base main`;
  for (const input of [pushed, pushed]) assert.equal((await world.sh(line, { input })).exitCode, 0);
  const args = [
    "pr",
    "create",
    "--draft",
    "--head=sealane/fix",
    `--title=${commit.message}`,
    "--body-file=-",
    "--base",
    "main",
    "",
  ];
  assert.deepEqual(readFileSync(world.path("args"), "utf8").split("\n"), args);
  assert.equal(readFileSync(world.path("body"), "utf8"), pushed[0].push.body);
});
