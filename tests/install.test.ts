import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { BIN, makeWorld, ROOT } from "./support/world.ts";

/** Installs from a repository of the checkout's files, and returns a shell that has that install and no other. */
async function install(t, line) {
  const world = makeWorld(t);
  await world.sh(`mkdir source && git -C ${ROOT} ls-files -zco --exclude-standard -x .tools |
    tar -C ${ROOT} --null --ignore-failed-read -cT - | tar -xC source`);
  world.repo({}, "source");
  // npm and pnpm keep the machine's own settings here, to find the build tools as a user's would.
  await execa("bash", ["-ec", line], { cwd: world.dir, env: { npm_config_prefix: world.path("global") } });
  await world.sh("rm -rf source");

  assert.deepEqual(readdirSync(world.path("global/bin")), readdirSync(BIN));
  const sh = (command, node = process.execPath) =>
    world.sh(command, { env: { PATH: `${world.path("global/bin")}:${dirname(node)}:/usr/bin:/bin` } });
  return { world, sh };
}

async function assertDemoRuns(sh, node) {
  const { exitCode, stdout, stderr } = await sh("sealane demo", node);
  assert.equal(exitCode, 0, stderr);
  assert.match(
    stdout,
    /^honest .* verified\nstrays .* scope_violation .*\ncheats .*_failures .*\nsnoops .*Found nothing/m,
  );
  assert.match(stdout, /"code":"object_corrupt"/);
}

async function assertJobRuns(world, sh, node) {
  world.repo();
  world.write({ "jobs.ndjson": JSON.stringify(world.job()) });
  const { exitCode, stderr } = await sh("sealane run jobs.ndjson --push . && sealane doctor --jobs jobs.ndjson", node);
  assert.equal(exitCode, 0, stderr);
  assert.equal(world.git("diff", "--name-only", "main", "sealane/fix"), "src/range.js");
}

test("a tarball from npm pack installs nine executables, which run on the current LTS Node too", async (t) => {
  const { world, sh } = await install(t, "cd source && npm pack && npm install -g ./sealane-*.tgz");
  const lts = `${ROOT}/.tools/conda/node-lts/bin/node`;
  assert.match((await sh("node --version", lts)).stdout, /^v24\./);
  await assertDemoRuns(sh, lts);
  assert.deepEqual(readdirSync(world.env.HOME), []);
  await assertJobRuns(world, sh, lts);
});

test("a git URL installs nine executables, which run outside the checkout", async (t) => {
  const { world, sh } = await install(t, 'npm install -g "git+file://$PWD/source"');
  await assertDemoRuns(sh);
  await assertJobRuns(world, sh);
});
