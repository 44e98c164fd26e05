import assert from "node:assert/strict";
import test from "node:test";
import { ASK_GATEWAY, GATEWAY_KEY, useScriptedGateway } from "./support/agents.ts";
import { BUSYBOX_IMAGE, startDocker } from "./support/docker.ts";
import { startRegistry } from "./support/registry.ts";
import { FIX, GRADED, makeWorld, NODE_TESTS, RANGE_PROJECT } from "./support/world.ts";

test("a job with setup and a gateway goes from probe to a verified receipt on a remote Docker Engine", async (t) => {
  const docker = await startDocker();
  t.after(() => docker.stop());
  const world = makeWorld(t);
  world.repo({ ...RANGE_PROJECT, ".gitignore": "deps\n" });
  const model = await useScriptedGateway(t, world, [{ text: "Add one." }]);
  const registry = await startRegistry(t, world);
  const job = world.job({
    sandbox: { engine: "docker", image: BUSYBOX_IMAGE },
    setup: { command: `mkdir deps && wget -qO deps/left.json ${registry.url}/left`, egress: [registry.host] },
    agent: {
      backend: "command",
      model: "gpt-5.5",
      gateway: "scripted",
      command: `test -s deps/left.json && ${ASK_GATEWAY} && ${FIX}`,
    },
    verify: { command: `test -s deps/left.json && ${NODE_TESTS}` },
  });

  const env = { DOCKER_HOST: docker.host };
  const { record, exitCode, stderr } = await world.sh(`${GRADED} | receipt`, { input: [job], env });
  assert.equal(exitCode, 0, stderr);
  assert.deepEqual(
    [record.dispatch.files_changed, record.dispatch.usage.requests, record.grade.evidence, record.receipt.verified],
    [["src/range.js"], 1, "fixed", true],
  );
  assert.equal(model.requests.at(-1).headers.authorization, `Bearer ${GATEWAY_KEY}`);
  assert.deepEqual(registry.requests, ["/left"]);
  assert.equal(record.probe.sandbox.image, await docker.cli(["inspect", "--format", "{{.Id}}", BUSYBOX_IMAGE]));
  assert.equal((await world.sh("doctor")).exitCode, 0);
  assert.equal(await docker.cli(["ps", "-aq"]), "");
});
