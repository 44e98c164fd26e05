import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import test from "node:test";
import { ASK_GATEWAY, useScriptedGateway } from "../../../tests/support/agents.ts";
import { makeWorld } from "../../../tests/support/world.ts";

test("no program of a repository runs on the host, however PATH leads to it", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const { url } = await useScriptedGateway(t, world, [{ text: "Done." }]);
  const plant = (folder, names) => {
    mkdirSync(world.path(folder), { recursive: true });
    for (const name of names) {
      const script = `#!/bin/sh\necho ${folder}/${name} >> ${world.path("ran")}\nPATH=/usr/bin:/bin exec ${name} "$@"\n`;
      writeFileSync(world.path(folder, name), script, { mode: 0o755 });
    }
  };
  for (const folder of ["repo/bin", "node_modules/.bin", "here"]) plant(folder, ["git", "bwrap", "cp", "mknod", "cat"]);
  symlinkSync("repo/bin", world.path("linked"));
  // The control: a version manager is a clone too, and its programs are the operator's.
  plant("home/.pyenv/shims", ["cat"]);
  const gateways = { local: { kind: "openai", url, key_command: "cat key" } };
  world.write({ "home/.pyenv/.git/HEAD": "", key: "made-up-key", "sealane.json": JSON.stringify({ gateways }) });

  const folders = ["repo/bin", "linked", "node_modules/.bin", "home/.pyenv/shims"].map((path) => world.path(path));
  const agent = { backend: "command", command: `${ASK_GATEWAY}; rm package.json`, gateway: "local", model: "m" };
  const input = ["overlay", "copy"].map((id) =>
    world.job({ id, agent, sandbox: { workspace: id }, verify: { command: "true", editable: ["**"] } }),
  );
  const env = { PATH: ["./here", ...folders, world.env.PATH].join(":") };
  const { exitCode, stderr } = await world.sh("sealane run", { input, env });
  assert.equal(exitCode, 0, stderr);
  assert.deepEqual([...new Set(readFileSync(world.path("ran"), "utf8").trim().split("\n"))], ["home/.pyenv/shims/cat"]);
});
