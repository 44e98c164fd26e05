import assert from "node:assert/strict";
import test from "node:test";
import { ASK_GATEWAY, useScriptedGateway } from "../../../tests/support/agents.ts";
import { SHELL_IMAGE, startDocker } from "../../../tests/support/docker.ts";
import { makeWorld } from "../../../tests/support/world.ts";

test("under Docker, an image with only a shell is probed, and its setup serves the agent and the grader", async (t) => {
  const docker = await startDocker();
  t.after(() => docker.stop());
  const world = makeWorld(t);
  world.repo({ "source.txt": "base\n" });
  const gateways = { local: { kind: "openai", url: "http://127.0.0.1:9/v1", key_env: "LOCAL_KEY" } };
  world.write({ "sealane.json": JSON.stringify({ gateways, sandbox: { engine: "docker", image: SHELL_IMAGE } }) });
  const env = { DOCKER_HOST: docker.host, TOKEN: "token-of-the-registry" };

  const agent = { backend: "command", command: "true", gateway: "local", egress: ["tunnel.invalid"] };
  const probed = await world.sh("netprobe", { input: [world.job({ agent })], env });
  assert.equal(probed.exitCode, 0, probed.stderr);
  const { checks, sandbox } = probed.record.probe;
  assert.equal(checks.length, 17);
  assert.deepEqual(
    [sandbox.engine, sandbox.image],
    ["docker", await docker.cli(["inspect", "-f", "{{.Id}}", SHELL_IMAGE])],
  );

  const job = world.job({
    setup: { command: 'read -r line < source.txt; echo "$line" > built; echo "$TOKEN" > ~/token', env: ["TOKEN"] },
    agent: {
      backend: "command",
      command: 'read -r a < built; read -r b < ~/token; echo "$a $b" > source.txt; echo > built',
    },
    verify: { command: 'read -r line < built; test "$line" = "base xxxxxxxxxxxxxxxxxxxxx"' },
  });
  const graded = await world.sh("netprobe | g5-gate | dispatch | grade", { input: [job], env });
  assert.equal(graded.exitCode, 0, graded.stderr);
  assert.deepEqual(graded.record.dispatch.files_changed, ["source.txt"]);

  await t.test("if the work cannot be fetched, what it cost is still recorded", async () => {
    await useScriptedGateway(t, world, [{ text: "Done." }]);
    const paid = {
      backend: "command",
      command: `${ASK_GATEWAY}; echo > 'two\nlines'`,
      gateway: "scripted",
      model: "m",
    };
    const input = [world.job({ agent: paid, sandbox: { engine: "docker", image: SHELL_IMAGE } })];
    const { dispatch } = (await world.sh("sealane run", { input, env })).record;
    assert.deepEqual([dispatch.code, dispatch.usage.requests], ["sandbox_unavailable", 1]);
  });
});
