import assert from "node:assert/strict";
import { chmodSync, copyFileSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { fingerprint } from "../../src/host/fingerprint.ts";
import { INSIDE } from "../../src/index.ts";
import { makeBench, setEnv, withMounts } from "../fixtures/bench.ts";

const NVM = ".nvm/versions/node/v20.0.0";
// Each is laid out as its installer leaves it, and prints a file that lies outside its own folder.
const TOOLS = {
  [`${NVM}/lib/node_modules/npm/bin/npm-cli.js`]: 'cat "$(dirname "$(readlink -f "$0")")/../name"',
  ".pyenv/shims/python": 'exec "$(dirname "$0")/../libexec/pyenv"',
  ".pyenv/libexec/pyenv": 'cd "$(dirname "$0")/.."; cat "versions/$(cat version)/lib/name"',
  ".cargo/bin/rustup": 'cat "$RUSTUP_HOME/toolchains/$(cat "$RUSTUP_HOME/settings.toml")/name"',
  ".local/share/pipx/venvs/ruff/bin/ruff": 'cat "$(dirname "$(readlink -f "$0")")/../lib/name"',
  "scripts/deploy": "echo script",
  "other/bin/rails": "echo rails",
  "private/bin/run": "",
};
const LIBRARIES = {
  [`${NVM}/lib/node_modules/npm/name`]: "npm\n",
  ".pyenv/version": "3.12.0",
  ".pyenv/versions/3.12.0/lib/name": "python\n",
  ".rustup/settings.toml": "stable",
  ".rustup/toolchains/stable/name": "rust\n",
  ".local/share/pipx/venvs/ruff/lib/name": "ruff\n",
};
const LINKS = {
  [`${NVM}/bin/npm`]: "../lib/node_modules/npm/bin/npm-cli.js",
  ".local/bin/ruff": "../share/pipx/venvs/ruff/bin/ruff",
  ".local/bin/key": "../../.ssh/id_ed25519",
  "project/bin/door": "../../private/bin/run",
  "project/sbin": "../private/bin",
};
const CREDENTIALS = [
  [".npmrc", ".ssh/id_ed25519", ".cargo/credentials.toml", `${NVM}/etc/npmrc`, ".pyenv/versions/3.12.0/pip.conf"],
  [".local/share/keyrings/login", ".local/bin/.env", "scripts/token.txt", "project/bin/tool"],
  ["bin/token.txt", ".local/bin/notes/keys", "other/.git/HEAD", "other/lib/secrets.yml", "private/lib/key"],
].flat();

test("tools under HOME work, and no credential beside them is there", async (t) => {
  const bench = makeBench(t);
  const { world } = bench;
  const home = world.env.HOME;
  for (const [path, body] of Object.entries(TOOLS)) {
    world.write({ [path]: `#!/bin/sh\n${body}\n` }, "home");
    chmodSync(join(home, path), 0o755);
  }
  world.write({ ...LIBRARIES, ...Object.fromEntries(CREDENTIALS.map((path) => [path, "made-up-credential"])) }, "home");
  for (const [path, target] of Object.entries(LINKS)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    symlinkSync(target, join(home, path));
  }
  const folders = [
    `${NVM}/bin`,
    ".pyenv/shims",
    ".cargo/bin",
    ".local/bin",
    "scripts",
    "project/bin",
    ".",
    "project/sbin",
    "other/bin",
    "bin",
  ];
  setEnv(t, { PATH: [...folders.map((folder) => join(home, folder)), "/usr/bin", "/bin"].join(":") });

  const script = `npm; python; rustup; ruff; deploy; rails; grep -Rls made-up-credential ${home}; touch ${home}/.cargo/bin/x || echo refused`;
  const { stdout } = await bench.run(script, { spec: { hidden: [join(home, "project")] } });
  assert.equal(stdout, "npm\npython\nrust\nruff\nscript\nrails\nrefused\n");
});

test("the Node that runs Sealane may lie in a hidden folder", async (t) => {
  const bench = makeBench(t);
  const node = join(bench.world.env.HOME, "a node");
  copyFileSync(process.execPath, node);
  // A Node from conda finds its libraries relative to itself.
  symlinkSync(join(dirname(process.execPath), "../lib"), bench.world.path("lib"));
  const { stdout } = await bench.spawn([{ script: `readlink ${INSIDE.node}; ls "${dirname(node)}"` }], { node });
  assert.equal(JSON.parse(stdout[0]).output, `${node}\na node\n`);
});

test("the toolchain's digest changes when a mounted tool or library does, and not otherwise", async (t) => {
  const bench = makeBench(t);
  const { world } = bench;
  world.write({ "opt/bin/tool": "1", "opt/lib/python3.12/site-packages/a/x.py": "", "packages/status": "1" });
  const digest = () => fingerprint([world.path("opt")], [world.path("packages/status")]);
  const seen = new Set([digest(), digest()]);
  for (const path of ["opt/bin/tool", "opt/lib/python3.12/site-packages/b/x.py", "packages/status"]) {
    world.write({ [path]: "upgraded" });
    seen.add(digest());
  }
  assert.equal(seen.size, 4);

  const described = async () =>
    (await (await bench.open({ settings: { mounts: [world.path("opt")] } })).describe()).toolchain;
  const before = await described();
  world.write({ "opt/bin/tool": "upgraded again" });
  assert.notEqual(await described(), before);
});

test("under /usr, tools in a HOME work, and what is closed to other users is absent", async (t) => {
  const bench = makeBench(t);
  const local = bench.world.path("local");
  const secrets = ["etc/app/key", "src/app/.env", "cargo/credentials.toml", "home/me/notes"];
  bench.world.write(Object.fromEntries(secrets.map((path) => [path, "made-up-credential"])), "local");
  const tools = ["home/me/.local/bin/mine", "cargo/bin/rustup"];
  bench.world.write({ [tools[0]]: "cat /usr/local/etc/app/open", [tools[1]]: "echo $RUSTUP_HOME" }, "local");
  bench.world.write({ "etc/app/open": "open\n" }, "local");
  const prefix = [
    ...withMounts(`chmod -R a+rX ${local}; cd ${local}; chmod +x ${tools.join(" ")}; chmod 600 etc/app/key; cd - >/dev/null
      mkdir ${local}/node; mount --rbind /usr/local ${local}/node; mount --rbind ${local} /usr/local`),
    "env",
    "HOME=/usr/local/home/me",
    "RUSTUP_HOME=/usr/local/rustup",
    `PATH=${tools.map((tool) => `/usr/local/${dirname(tool)}`).join(":")}:/usr/bin:/bin`,
  ];
  const script = "mine; rustup; cd /usr/local; grep -rls made-up-credential etc src cargo home";
  // This machine's own Node may lie in the /usr/local that is covered.
  const node = process.execPath.startsWith("/usr/local/") ? "/usr/local/node/bin/node" : process.execPath;
  const { stdout } = await bench.spawn([{ script }], { prefix, node });
  assert.equal(JSON.parse(stdout[0]).output, "open\n/usr/local/rustup\n");
});
