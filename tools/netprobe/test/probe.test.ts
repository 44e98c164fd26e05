import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { makeWorld } from "../../../tests/support/world.ts";

const BWRAP = execFileSync("sh", ["-c", "command -v bwrap"], { encoding: "utf8" }).trim();
const CONFIG = { gateways: { local: { kind: "openai", url: "http://127.0.0.1:9/v1", key_env: "LOCAL_KEY" } } };
const WITH_PROXY = { agent: { backend: "command", command: "true", gateway: "local", egress: ["tunnel.invalid"] } };

function start(t) {
  const world = makeWorld(t);
  world.repo();
  world.write({ "sealane.json": JSON.stringify(CONFIG) });
  return world;
}

const failedChecks = ({ probe }) => probe.checks.filter(({ ok }) => !ok).map(({ name }) => name);

/** The shell line that runs netprobe in a new network namespace, after `prepare`. */
function inOwnNetwork(prepare) {
  if (process.getuid() === 0) return `unshare -n sh -c '${prepare} && exec netprobe'`;
  const asBefore = `unshare --map-user=${process.getuid()} --map-group=${process.getgid()}`;
  return `unshare -rn sh -c '${prepare} && exec ${asBefore} netprobe'`;
}

/**
 * Probes through a bwrap that drops some arguments and adds others, in a network namespace that has only loopback.
 * `network` may add to that namespace.
 */
async function probeWeakened(world, { drop = [], add = "", network = "true" }) {
  const wrapper = `#!/bin/bash
kept=()
for each in "$@"; do
  case "$each" in ${["--never", ...drop].join("|")}) continue ;; esac
  if [ "\${previous-} $each" = "--remount-ro /" ]; then unset 'kept[-1]'; kept+=(${add} --remount-ro); fi
  kept+=("$each"); previous=$each
done
exec ${BWRAP} "\${kept[@]}"
`;
  world.write({ "weak/bwrap": wrapper });
  chmodSync(world.path("weak/bwrap"), 0o755);
  const line = inOwnNetwork(`ip link set lo up && ${network}`);
  return world.sh(line, { input: [world.job()], env: { PATH: `${world.path("weak")}:${world.env.PATH}` } });
}

test("a sound sandbox passes every check, and the block is small and says what is in force", async (t) => {
  const sandbox = { workspace: "copy", limits: { disk_mb: 77 } };
  const world = start(t);
  const { exitCode, record, stderr } = await world.sh("netprobe", { input: [world.job({ ...WITH_PROXY, sandbox })] });
  assert.equal(exitCode, 0, stderr);
  const names = `tcp udp unix_socket abstract_socket interfaces routes file hidden_paths variable process namespaces user
    read_only proxy_route proxy_key proxy_tunnel proxy_denied`;
  assert.deepEqual(
    record.probe.checks.map(({ name }) => name),
    names.split(/\s+/),
  );
  const { engine, workspace, limits } = record.probe.sandbox;
  assert.deepEqual([engine, workspace, limits.disk_mb], ["bwrap", "copy", 77]);
  assert.equal(record.probe.boot_id, readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim());
  assert.ok(JSON.stringify(record.probe).length < 2500);
});

const WEAKENINGS = {
  "a wrapper that changes nothing": [{}, []],
  "a shared network": [{ drop: ["--unshare-net"] }, ["tcp", "udp", "abstract_socket", "namespaces"]],
  "a shared network with a route": [
    {
      drop: ["--unshare-net"],
      network:
        "ip link add way type veth peer out && ip link set out up && ip link set way up && ip route add default dev way",
    },
    ["tcp", "udp", "abstract_socket", "interfaces", "routes", "namespaces"],
  ],
  "an inherited environment": [{ drop: ["--clearenv"] }, ["variable"]],
  "HOME mounted": [{ add: '--ro-bind "$HOME" "$HOME"' }, ["hidden_paths"]],
  "HOME mounted under another name": [{ add: '--ro-bind "$HOME" /mnt' }, ["hidden_paths"]],
  "a writable folder of HOME": [{ add: '--bind "$HOME/tools" "$HOME/tools"' }, ["read_only"]],
  "the state mounted": [{ add: '--ro-bind "$SEALANE_STATE" /mnt' }, ["file", "hidden_paths"]],
  "TMPDIR mounted": [{ add: '--ro-bind "$TMPDIR" "$TMPDIR"' }, ["unix_socket", "file"]],
  "shared PIDs": [{ drop: ["--unshare-pid", "--as-pid-1"] }, ["process", "namespaces"]],
  "uid 0": [{ add: "--uid 0" }, ["user"]],
  "a writable system folder": [{ add: "--tmpfs /usr/local" }, ["read_only"]],
};

for (const [name, [weakening, expected]] of Object.entries(WEAKENINGS)) {
  test(`with ${name}, the checks that go red are: ${expected.join(", ") || "none"}`, async (t) => {
    const world = start(t);
    world.write({ "tmp/.keep": "", "home/tools/.keep": "" });
    world.env.TMPDIR = world.path("tmp");
    const { exitCode, record, stderr } = await probeWeakened(world, weakening);
    assert.ok(record?.probe.checks, stderr);
    assert.deepEqual(failedChecks(record), expected, stderr);
    assert.deepEqual([exitCode, record.failure?.code], expected.length > 0 ? [1, "isolation_broken"] : [0, undefined]);
    assert.deepEqual(
      readdirSync(world.env.TMPDIR).filter((entry) => entry.startsWith("sealane-probe")),
      [],
    );
  });
}

test("HOME is found through an overlay too, where bubblewrap can make one", async (t) => {
  const world = start(t);
  const overlay = `--overlay-src ${world.dir} --overlay-src /usr/share --ro-overlay /mnt`;
  const hasOverlay = execFileSync(BWRAP, ["--help"], { encoding: "utf8" }).includes("--ro-overlay");
  const { record } = await probeWeakened(world, { add: hasOverlay ? overlay : `--ro-bind ${world.dir} /mnt` });
  assert.match(record.probe.checks.find(({ name }) => name === "hidden_paths").observed, /home is at \/mnt\/home/);
});

test("a sandbox that will not start, or that runs nothing and exits 0, is an error and never isolated", async (t) => {
  const world = start(t);
  for (const script of ["echo 'bwrap: no permission' >&2; exit 1", "exit 0"]) {
    world.write({ "broken/bwrap": `#!/bin/sh\n${script}\n` });
    chmodSync(world.path("broken/bwrap"), 0o755);
    const env = { PATH: `${world.path("broken")}:${world.env.PATH}` };
    const { exitCode, record } = await world.sh("netprobe", { input: [world.job()], env });
    assert.deepEqual([exitCode, record.probe.status, record.probe.code], [3, "error", "sandbox_unavailable"]);
  }
});

test("canaries that do not answer from outside prove nothing, so the probe is an error", async (t) => {
  const world = start(t);
  const { exitCode, record } = await world.sh(inOwnNetwork("ip link set lo down"), { input: [world.job()] });
  assert.deepEqual([exitCode, record.probe.code], [3, "probe_inconclusive"]);
});

test("a HOME that is no one's own, as in a container, does not fail the probe", async (t) => {
  const world = start(t);
  for (const HOME of ["/", "/dev/null"]) {
    const { exitCode, stderr } = await world.sh("netprobe", { input: [world.job()], env: { HOME } });
    assert.equal(exitCode, 0, stderr);
  }
});

test("jobs with one specification and shape of policy share a probe, until it is old or --fresh is given", async (t) => {
  const world = start(t);
  world.repo({ "a.txt": "" }, "other");
  const input = [
    world.job({ id: "a" }),
    world.job({ id: "b", repo: "other", budget: { max_requests: 3 } }),
    world.job({ id: "c", sandbox: { env: { TZ: "UTC" } } }),
    world.job({ id: "d", ...WITH_PROXY }),
    world.job({ id: "e", agent: { ...WITH_PROXY.agent, model: "another", egress: ["other.invalid"] } }),
  ];
  const reused = async (line) => (await world.sh(line, { input })).records.map(({ probe }) => probe.reused);
  const anew = [false, true, false, false, true];
  assert.deepEqual(await reused("netprobe"), anew);
  assert.deepEqual(await reused("netprobe"), [true, true, true, true, true]);
  assert.deepEqual(await reused("netprobe --fresh"), anew);

  const entries = join(world.state, "cache/entries");
  for (const name of readdirSync(entries).filter((each) => /^probe-.*\.json$/.test(each))) {
    const entry = JSON.parse(readFileSync(join(entries, name), "utf8"));
    writeFileSync(join(entries, name), JSON.stringify({ ...entry, probedAt: entry.probedAt - 300_000 }));
  }
  assert.deepEqual(await reused("netprobe"), anew);
});

test("a repository beneath a mount is looked for by a probe of its own", async (t) => {
  const world = start(t);
  for (const name of ["shared/one", "shared/two"]) world.repo({ "a.txt": "" }, name);
  const job = (id, repo) => world.job({ id, repo, sandbox: { mounts: ["shared"] } });
  const input = [job("a", "shared/one"), job("b", "shared/two"), job("c", "shared/two"), job("d", "repo")];
  const { exitCode, records } = await world.sh("netprobe", { input });
  assert.deepEqual([exitCode, records.map(({ probe }) => probe.reused)], [0, [false, false, true, true]]);
});
