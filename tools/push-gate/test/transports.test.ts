import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import test from "node:test";
import { fakeSecret } from "../../../tests/support/fake-secrets.ts";
import { listen } from "../../../tests/support/gateway.ts";
import { startHttpsGit, startSshd } from "../../../tests/support/git-servers.ts";
import { toLines } from "../../../tests/support/world.ts";
import { makeVerifiedWorld } from "./verified-world.ts";

test("over SSH", async (t) => {
  const world = makeVerifiedWorld(t);
  const { command } = await startSshd(t, world);
  world.git("config", "--global", "core.sshCommand", command);
  world.git("remote", "set-url", "origin", `forge:${world.path("up.git")}`);
  const records = await world.verify([
    world.job("fix"),
    world.job("bad", "touch CODEOWNERS"),
    world.job("main", "touch a", { branch: "main" }),
    world.job("late"),
  ]);
  world.git("config", "core.sshCommand", "false");

  await t.test("the operator's set-up pushes the honest job alone, and a rerun is a no-op", async () => {
    const first = await world.gate("--push origin", records.slice(0, 3));
    assert.deepEqual(
      first.records.map(({ push }) => push.code ?? push.pushed),
      [true, "push_refused", "default_branch"],
      first.stderr,
    );
    assert.deepEqual(world.branches(), ["main", "sealane/fix"]);
    const again = await world.gate("--push origin", [records[0]]);
    assert.deepEqual([again.exitCode, again.record.push.pushed], [0, false]);
  });

  await t.test("a server's own hook may turn the push down, and its reason is shown", async () => {
    await world.sh(
      "printf '#!/bin/sh\\necho Frozen today; exit 1' > up.git/hooks/pre-receive; chmod +x up.git/hooks/pre-receive",
    );
    const { exitCode, record } = await world.gate("--push origin", [records[3]]);
    assert.deepEqual([exitCode, record.push.code, record.push.pushed], [3, "push_failed", false]);
    assert.match(record.push.message, /Frozen today/);
  });

  await t.test("an unknown host key fails without a question, even on a terminal", async () => {
    world.write({ "ssh-forge/known_hosts": "", "in.ndjson": toLines([records[3]]) });
    const onTerminal = async (line) => (await world.sh(`script -qec '${line}' /dev/null`, { input: "no\n" })).stdout;
    assert.match(await onTerminal(`${command} forge true`), /continue connecting/);
    const shown = await onTerminal("push-gate --push origin < in.ndjson");
    assert.match(shown, /push_failed.*Host key verification failed/);
    assert.doesNotMatch(shown, /continue connecting/);
  });
});

test("over HTTPS", async (t) => {
  const world = makeVerifiedWorld(t);
  const [password, wrong] = [fakeSecret.shapeless(), fakeSecret.shapeless()];
  let beforePush;
  const { host, cert } = await startHttpsGit(t, world, `me:${password}`, ({ url }) => {
    if (url.endsWith("service=git-receive-pack")) beforePush?.();
  });
  const url = `https://${host}/up.git`;
  world.git("config", "--global", "http.sslCAInfo", cert);
  const [inUrl, inEnv, helped, raced] = await world.verify(
    ["in-url", "in-env", "helped", "raced"].map((id) => world.job(id)),
  );

  await t.test("without credentials it fails and does not ask", async () => {
    const { exitCode, record } = await world.gate(`--push ${url}`, [inUrl]);
    assert.deepEqual([exitCode, record.push.code], [3, "push_failed"]);
  });

  await t.test("credentials in the address work, and reach no record, ledger or message", async () => {
    const seen = [];
    for (const [secret, exitCode] of [
      [wrong, 3],
      [password, 0],
    ]) {
      world.git("remote", "set-url", "origin", `https://me:${secret}@${host}/up.git`);
      const result = await world.gate("--push origin", [inUrl]);
      assert.equal(result.exitCode, exitCode, result.stderr);
      seen.push(result.stdout, result.stderr);
    }
    assert.doesNotMatch(
      seen.join("") + readFileSync(`${world.state}/ledger.ndjson`),
      new RegExp(`${password}|${wrong}`),
    );
    assert.equal(world.pushesInLedger()[0].remote, url);
  });

  await t.test("credentials in GIT_CONFIG_ variables work", async () => {
    const header = `Authorization: Basic ${btoa(`me:${password}`)}`;
    const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "http.extraHeader", GIT_CONFIG_VALUE_0: header };
    assert.equal((await world.gate(`--push ${url}`, [inEnv], env)).record.push.pushed, true);
  });

  await t.test("the operator's credential helper works", async () => {
    world.git("config", "--global", "credential.helper", `!printf 'username=me\\npassword=${password}\\n' #`);
    assert.equal((await world.gate(`--push ${url}`, [helped])).record.push.pushed, true);
  });

  await t.test("a branch that appears between the check and the push is not moved, even forwards", async () => {
    beforePush = () => world.upstream("branch", "-f", "sealane/raced", "main");
    assert.equal((await world.gate(`--push ${url}`, [raced])).record.push.code, "branch_exists");
    assert.equal(world.upstream("rev-parse", "sealane/raced"), raced.base);
  });
});

test("a remote that never answers meets the deadline", async (t) => {
  const world = makeVerifiedWorld(t);
  world.write({ "sealane.json": JSON.stringify({ push: { timeout_s: 0.5 } }) });
  const records = await world.verify([world.job("fix")]);
  const port = await listen(t, createServer());
  for (const url of [`https://127.0.0.1:${port}/up.git`, `ssh://127.0.0.1:${port}/up.git`]) {
    const { exitCode, record } = await world.gate(`--push ${url}`, records, { GIT_SSH_COMMAND: "ssh -F /dev/null" });
    assert.equal(exitCode, 3);
    assert.match(record.push.message, /did not finish within 0.5 s/);
  }
});
