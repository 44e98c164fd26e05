import assert from "node:assert/strict";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { onHost, rustFolder } from "../../../../tests/support/host-tools.ts";
import { enterWorld, jobContext, shell, treeWith } from "../../../../tests/support/job-context.ts";
import { startRegistry } from "../../../../tests/support/registry.ts";
import { makeWorld, ROOT } from "../../../../tests/support/world.ts";
import { withWorkspace } from "../../src/index.ts";

const TOKEN = "npm_0123456789abcdefghij";
const NPM = join(realpathSync(onHost("command -v npm")), "../..");
const RUST = rustFolder();

/** Puts real programs under the world's HOME, where a version manager would. Hard links spare the copy. */
function installUnderHome(world, prefix, copies, links = {}) {
  const root = world.path("home", prefix);
  for (const [name, source] of Object.entries(copies)) {
    const target = join(root, name);
    mkdirSync(dirname(target), { recursive: true });
    onHost(`cp -alT '${source}' '${target}' 2>/dev/null || { rm -rf '${target}'; cp -RT '${source}' '${target}'; }`);
  }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  return { PATH: `${root}/bin:${world.env.PATH}` };
}

function nodeUnderHome(world) {
  // conda's Node finds its libraries beside it.
  const hasOwnLibraries = process.config.variables.node_shared && !process.execPath.startsWith("/usr/");
  const copies = {
    ...(hasOwnLibraries && { lib: join(process.execPath, "../../lib") }),
    "bin/node": process.execPath,
    "lib/node_modules/npm": NPM,
    "lib/node_modules/pnpm": join(ROOT, ".tools/pnpm/node_modules/pnpm"),
  };
  const links = {
    "bin/npm": "../lib/node_modules/npm/bin/npm-cli.js",
    "bin/pnpm": "../lib/node_modules/pnpm/bin/pnpm.cjs",
  };
  return installUnderHome(world, ".nvm/versions/node/v1", copies, links);
}

/** Runs a script with no network on the base with some files changed, and sees that the tree stays as it was. */
function offline(context, files, script) {
  return withWorkspace(context, async (workspace) => {
    const tree = await treeWith(workspace, files);
    const result = await workspace.run(shell(script, { tree, setupFor: tree }));
    assert.equal(result.exitCode, 0, String(result.log));
    assert.equal((await result.capture()).tree, tree);
    return String(result.log).trim();
  });
}

const manifest = (...names) =>
  JSON.stringify({
    name: "app",
    scripts: { test: "node app.js" },
    dependencies: Object.fromEntries(names.map((name) => [name, "1.0.0"])),
  });

for (const installer of ["npm", "pnpm"]) {
  test(`${installer} under HOME installs once with a token that is then gone, and again for a new dependency`, async (t) => {
    const world = makeWorld(t);
    const registry = await startRegistry(t, world, { token: TOKEN });
    world.repo({ "package.json": manifest("left"), "app.js": 'console.log(require("left"));' });
    enterWorld(t, world, { ...nodeUnderHome(world), NPM_TOKEN: TOKEN });
    const npmrc = `registry=${registry.url}/\n//${registry.host}/:_authToken=$NPM_TOKEN\naudit=false\nupdate-notifier=false`;
    const command = `echo "${npmrc}" > ~/.npmrc && ${installer} install`;
    const context = jobContext(world, {
      setup: { command, egress: [registry.host], env: ["NPM_TOKEN"], env_for_patches: true },
    });

    const look = `command -v ${installer}; ${installer} --silent test; git status -s; ! grep -r npm_0123 ~ .`;
    assert.equal(await offline(context, {}, look), `${world.env.HOME}/.nvm/versions/node/v1/bin/${installer}\nleft`);
    assert.equal(await offline(context, { "app.js": 'console.log(require("left") + "!");' }, "node app.js"), "left!");
    assert.equal(registry.requests.filter((path) => path.endsWith(".tgz")).length, 1);
    assert.equal(
      await offline(context, { "package.json": manifest("left", "right") }, "node -p 'require(\"right\")'"),
      "right",
    );
  });
}

test("a registry that setup.egress does not name is never reached, and the failure names it", async (t) => {
  const world = makeWorld(t);
  const registry = await startRegistry(t, world);
  world.repo({ "package.json": manifest("left") });
  enterWorld(t, world, nodeUnderHome(world));
  const command = `npm install --registry ${registry.url} --no-audit --no-update-notifier`;
  const other = await startRegistry(t, world);
  const failure = { code: "setup_failed", message: new RegExp(`refused .*${registry.host}.*setup\\.egress`) };
  await assert.rejects(offline(jobContext(world, { setup: { command, egress: [other.host] } }), {}, "true"), failure);
  assert.deepEqual(registry.requests, []);
});

test("a Python under HOME makes a venv that serves every tree with the same requirements", async (t) => {
  const world = makeWorld(t);
  const registry = await startRegistry(t, world);
  world.repo({ "requirements.txt": "left==1.0.0\n", "app.py": "import left; print(left.NAME)\n" });
  enterWorld(
    t,
    world,
    installUnderHome(world, ".pyenv/versions/3", { "bin/python3": realpathSync("/usr/bin/python3") }),
  );
  const pip = `.venv/bin/pip install --disable-pip-version-check --index-url ${registry.url}/simple -r requirements.txt`;
  const context = jobContext(world, { setup: { command: `python3 -m venv .venv && ${pip}`, egress: [registry.host] } });

  assert.match(await offline(context, {}, "realpath .venv/bin/python; .venv/bin/python app.py"), /\.pyenv.*\nleft$/);
  assert.equal(
    await offline(context, { "app.py": "import left; print(left.NAME * 2)\n" }, ".venv/bin/python app.py"),
    "leftleft",
  );
  assert.equal(context.notes.length, 1);
});

test("a cargo under HOME fetches once, and patched sources build offline", async (t) => {
  const world = makeWorld(t);
  const registry = await startRegistry(t, world);
  const source = (format) => `fn main() { println!("${format}", left::NAME); }\n`;
  world.repo({
    "Cargo.toml": '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nleft = "1"\n',
    ".cargo/config.toml": `source.crates-io.replace-with = "test"\nsource.test.registry = "sparse+${registry.url}/cargo/"\n`,
    ".gitignore": "target\n",
    "src/main.rs": source("{}"),
  });
  const copies = Object.fromEntries(["bin/cargo", "bin/rustc", "lib"].map((name) => [name, join(RUST, name)]));
  enterWorld(t, world, installUnderHome(world, ".rustup/toolchains/stable", copies));
  const context = jobContext(world, { setup: { command: "cargo fetch", egress: [registry.host] } });

  assert.equal(await offline(context, { "src/main.rs": source("{}!") }, "cargo run -q --offline"), "left!");
  assert.equal(context.notes.length, 1);
});
