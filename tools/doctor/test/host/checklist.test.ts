import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import test from "node:test";
import { useScriptedGateway, GATEWAY_KEY } from "../../../../tests/support/agents.ts";
import { BIN, makeWorld } from "../../../../tests/support/world.ts";

/** A world whose PATH has only the named programs, so that none of this machine's agents is found. */
function makeHost(t, programs = ["git", "bwrap"]) {
  const world = makeWorld(t);
  mkdirSync(world.path("bin"));
  symlinkSync(process.execPath, world.path("bin/node"));
  for (const name of ["bash", "cp", ...programs]) {
    const found = world.env.PATH.split(":").find((folder) => existsSync(`${folder}/${name}`));
    symlinkSync(`${found}/${name}`, world.path("bin", name));
  }
  Object.assign(world.env, { PATH: `${BIN}:${world.path("bin")}`, DOCKER_HOST: `unix://${world.path("docker.sock")}` });
  return Object.assign(world, {
    async check(config, env) {
      if (config) world.write({ "sealane.json": JSON.stringify(config) });
      const result = await world.sh("doctor --host", { env });
      const checks = Object.fromEntries(result.records.at(-1).checks.map((check) => [check.name, check]));
      const having = (wanted) => Object.keys(checks).filter((name) => checks[name].status === wanted);
      return { ...result, checks, having };
    },
  });
}

test("with a sandbox and git alone it passes, names what is absent, and leaves nothing behind", async (t) => {
  const world = makeHost(t);
  const { exitCode, records, checks, having, stderr } = await world.check({ sandbox: { limits: { processes: 99 } } });
  assert.deepEqual([exitCode, records.length, records[0].ok], [0, 1, true]);
  assert.deepEqual(having("absent"), [
    "docker",
    ...["codex", "claude", "opencode", "devin"].map((name) => `agent ${name}`),
    "key native openai",
    "key native anthropic",
  ]);
  assert.match(checks.limits.message, /processes 99,/);
  assert.match(stderr, /^ok +sandbox +bwrap ran a command/m);
  assert.match(stderr, /^absent +agent codex .*npm install -g @openai\/codex/m);
  assert.deepEqual(readdirSync(world.dir), ["bin", "home", "sealane.json"]);
  assert.deepEqual(readdirSync(world.env.HOME), []);
});

test("a terminal gets the checklist alone, with each message wrapped in its column", async (t) => {
  const world = makeHost(t, ["git", "bwrap", "script", "stty"]);
  const onTerminal = async (line) =>
    (await world.sh(`script --quiet --return --command "stty cols 90; ${line}" /dev/null`, { env: { TERM: "dumb" } }))
      .stdout;
  const screen = await onTerminal("doctor --host");
  assert.match(screen, /^absent +agent codex +codex is not on PATH.*\r\n {30}\S.*folder to PATH/m);
  assert.deepEqual(
    screen.split("\r\n").filter((line) => line.length > 90 || line.includes('"ok"')),
    [],
  );
  assert.equal(JSON.parse(await onTerminal("doctor --host --quiet")).ok, true);
});

test("it finds agents, keys and Docker, but shows no value and calls nothing", async (t) => {
  const world = makeHost(t);
  const model = await useScriptedGateway(t, world, [{ text: "Hello." }]);
  let connections = 0;
  const engine = createServer((socket) => void (socket.destroy(), connections++)).listen(world.path("docker.sock"));
  t.after(() => engine.close());
  await once(engine, "listening");
  const gateway = { kind: "openai", url: model.url };
  const gateways = { set: { ...gateway, key_env: "SCRIPTED_KEY" }, vault: { ...gateway, key_command: "echo > ran" } };
  const env = { OPENAI_API_KEY: "made-up-value", ANTHROPIC_API_KEY: "sk-ant-oat-made-up-value" };

  const { exitCode, checks, having, stdout, stderr } = await world.check(
    { gateways, sandbox: { workspace: "copy" } },
    env,
  );
  assert.equal(exitCode, 0);
  assert.deepEqual(having("absent"), ["agent devin", "key native anthropic"]);
  assert.match(checks["key native anthropic"].message, /login token/);
  assert.deepEqual([checks.workspace.status, checks.workspace.message.split(":")[0]], ["ok", "copy"]);
  assert.doesNotMatch(stdout + stderr, new RegExp(`made-up-value|${GATEWAY_KEY}`));
  assert.deepEqual([model.requests.length, connections, existsSync(world.path("ran"))], [0, 0, false]);
});

test("a sandbox that will not start, no git and a bad signing key each fail, with a remedy", async (t) => {
  const world = makeHost(t, []);
  world.write({ "bin/bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n" });
  chmodSync(world.path("bin/bwrap"), 0o755);
  const env = { SEALANE_SIGNING_KEY: "no key", DOCKER_HOST: "ssh://me:made-up@value@localhost" };
  const { exitCode, records, checks } = await world.check(undefined, env);
  assert.equal(exitCode, 1);
  assert.deepEqual(
    records.map(({ ok, check }) => [ok, check]),
    ["git", "sandbox", "signing key", undefined].map((name) => [false, name]),
  );
  assert.match(checks.git.message, /Install git/);
  assert.match(checks.sandbox.message, /AppArmor/);
  assert.match(checks.docker.message, /^At ssh:\/\/localhost\./);
});

test("the sandbox is the config's: its engine and its variables", async (t) => {
  const world = makeHost(t);
  const docker = await world.check({ sandbox: { engine: "docker", image: "any" } });
  assert.deepEqual([docker.exitCode, docker.having("fail")], [1, ["sandbox"]]);
  assert.match(docker.checks.sandbox.message, /DOCKER_HOST/);

  const broken = await world.check({ sandbox: { env: { NODE_OPTIONS: "--no-such-flag" } } });
  assert.equal(broken.exitCode, 1);
  assert.match(broken.checks.sandbox.message, /Node did not run in it.*--no-such-flag/s);
});

test("--host refuses the flags of the evidence check, which it would not carry out", async (t) => {
  const { exitCode, stdout } = await makeHost(t).sh("doctor --host --jobs jobs.ndjson");
  assert.deepEqual([exitCode, stdout], [2, ""]);
});
