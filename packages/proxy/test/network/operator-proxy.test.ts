import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { makeCertificate } from "../../../../tests/support/gateway.ts";
import { makeWorld, ROOT } from "../../../../tests/support/world.ts";

// Node reads NODE_EXTRA_CA_CERTS as it starts, and these tests look names up: so a new process, with only loopback.
test("the operator's proxy and extra CA are honoured", async (t) => {
  const world = makeWorld(t);
  const env = { ...world.env, NODE_EXTRA_CA_CERTS: makeCertificate(world).path };
  const node = [
    process.execPath,
    "--import",
    join(ROOT, "tests/support/register.mjs"),
    join(import.meta.dirname, "operator-proxy.cases.ts"),
  ];
  const isolated = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const { exitCode, all } = await execa("unshare", [...isolated, ...node], {
    env,
    extendEnv: false,
    reject: false,
    all: true,
  });
  assert.equal(exitCode, 0, all);
  assert.match(all, /pass 7/);
});
