import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { createServer } from "node:net";
import test from "node:test";
import { INSIDE } from "../../src/index.ts";
import { makeBench, names, setEnv, withMounts, wrapBubblewrap } from "../fixtures/bench.ts";

const outcomes = async (tool) => (await tool).stdout.map((line) => JSON.parse(line));
const unavailable = (message) => ({ code: "sandbox_unavailable", message });

test("the workspace is an overlay by default, and keeps names that are not UTF-8", async (t) => {
  const bench = makeBench(t);
  const result = await bench.run(String.raw`stat -f -c %T .; touch "$(printf 'caf\351')"`);
  assert.equal(result.stdout, "overlayfs\n");
  assert.deepEqual(names((await result.changes()).written), ["caf\xE9"]);
  assert.equal((await (await bench.open()).describe()).workspace, "overlay");
});

test("a bubblewrap without overlays gets a copy, and says so if an overlay is demanded", async (t) => {
  const bench = makeBench(t);
  wrapBubblewrap(t, bench, { first: '[ "$1" = --help ] && { /usr/bin/bwrap --help | grep -v overlay; exit; }' });
  const { stdout, changes } = await bench.run("grep -c ' /workspace overlay' /proc/mounts; echo > a.txt");
  assert.deepEqual([stdout, names((await changes()).written)], ["0\n", ["a.txt"]]);
  assert.equal((await (await bench.open()).describe()).workspace, "copy");
  await assert.rejects(bench.open({ settings: { workspace: "overlay" } }), unavailable(/older than 0\.11/));
});

test("a state on a file system that cannot be an upper folder gets a copy", async (t) => {
  const bench = makeBench(t);
  const { world } = bench;
  world.write({ "ram/.keep": "", "over/.keep": "", "lower/.keep": "", "upper/.keep": "", "work/.keep": "" });
  const prefix = withMounts(`cd ${world.dir}; mount -t ramfs none ram
    mount -t overlay -o userxattr,lowerdir=lower,upperdir=upper,workdir=work none over; cd - >/dev/null`);
  const script = "rm -r dir; mkdir dir; echo > dir/new";
  const runs = ["ram/1", "over/1", "over/2"].map((path) => ({ script, scratch: world.path(path) }));
  runs.push({ script, scratch: world.path("over/3"), spec: { settings: { workspace: "overlay" } } });
  const results = await outcomes(bench.spawn(runs, { prefix }));
  const copied = { exitCode: 0, written: ["dir/new"], output: "", workspace: "copy" };
  assert.deepEqual(results.slice(0, 3), [copied, copied, copied]);
  assert.match(results[3].message, /Set sandbox\.workspace/);
});

test("a bubblewrap that is missing, or that AppArmor stops, is named with its remedy", async (t) => {
  const bench = makeBench(t);
  wrapBubblewrap(t, bench, {
    first: "echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1",
  });
  await assert.rejects(
    bench.run("true"),
    unavailable(/RTM_NEWADDR.*AppArmor.*apparmor_restrict_unprivileged_userns=0/),
  );
  setEnv(t, { PATH: bench.world.dir });
  await assert.rejects(bench.open(), unavailable(/Install the bubblewrap package/));
});

test("a mount that is missing, or would replace the sandbox's own folders, is refused", async (t) => {
  const bench = makeBench(t);
  await assert.rejects(bench.open({ settings: { mounts: [bench.world.path("absent")] } }), unavailable(/not there/));
  for (const path of ["/", "/proc/sys", "/dev"]) {
    await assert.rejects(bench.open({ settings: { mounts: [path] } }), unavailable(/has its own/));
  }
});

/** Runs a client that connects to a socket which the host makes beneath a mount once the run has begun. */
async function connectLate(t, bench) {
  bench.world.write({ "shared/file": "" });
  const path = bench.world.path("shared/late.sock");
  const server = createServer((connection) => connection.end());
  t.after(() => server.close());
  const client = `console.log("waiting");
    const timer = setInterval(() => {
      if (!fs.readdirSync(${JSON.stringify(bench.world.path("shared"))}).includes("late.sock")) return;
      clearInterval(timer);
      net.connect(${JSON.stringify(path)}, () => console.log("connected")).on("error", () => console.log("refused"));
    }, 20);`;
  const spec = { settings: { mounts: [bench.world.path("shared")] } };
  const onText = (text) => text === "waiting\n" && server.listen(path);
  return (await bench.run("", { argv: [INSIDE.node, "-e", client], spec, onText })).stdout;
}

test("a socket made beneath a mount during the run cannot be reached, but for the stated limit", async (t) => {
  assert.equal(await connectLate(t, makeBench(t)), "waiting\nrefused\n");
  const old = makeBench(t);
  wrapBubblewrap(t, old, { first: '[ "$1" = --help ] && { /usr/bin/bwrap --help | grep -v overlay; exit; }' });
  assert.equal(await connectLate(t, old), "waiting\nconnected\n");
});

test("a socket of another network namespace is absent from a mount that cannot be an overlay", async (t) => {
  const bench = makeBench(t);
  const shared = bench.world.path("shared");
  bench.world.write({ "shared/nested/.keep": "", "shared/deep/file": "" });
  const server = createServer().listen(`${shared}/deep/agent.sock`);
  t.after(() => server.close());
  await once(server, "listening");
  const prefix = [...withMounts(`mount -t tmpfs none ${shared}/nested`), "unshare", "--net"];
  const run = { script: `ls ${shared}/deep`, spec: { settings: { mounts: [shared] } } };
  assert.equal((await outcomes(bench.spawn([run], { prefix })))[0].output, "file\n");
});

test("with no cgroups the watchdog holds memory, processes and disk", async (t) => {
  const bench = makeBench(t, { limits: { memory_mb: 96, processes: 16, disk_mb: 4 } });
  const hog = "const held = Buffer.alloc(200 * 2 ** 20, 1); setTimeout(() => held.length, 100000)";
  const scripts = [
    `exec ${INSIDE.node} -e '${hog}'`,
    "for i in $(seq 24); do sleep 100 & done; wait",
    "cd /tmp; for i in $(seq 6); do head -c 1000000 /dev/zero > $i; done; sleep 100",
    "sleep 0.5",
  ];
  const prefix = withMounts("mount -t tmpfs none /sys/fs/cgroup");
  const results = await outcomes(
    bench.spawn(
      scripts.map((script) => ({ script })),
      { prefix },
    ),
  );
  assert.deepEqual(
    results.map(({ limit, exitCode }) => limit ?? exitCode),
    ["memory", "processes", "disk", 0],
  );
});

test("a command cannot make a user namespace, and finds certificates and its own /etc only", async (t) => {
  const { stdout } = await makeBench(t).run(`unshare -U true 2>/dev/null || echo refused; echo a | awk '{print}'
    ls /etc/ssl/certs/ca-certificates.crt; ls /etc/shadow /etc/ssl/private /etc/machine-id /run /var; getent hosts sealane`);
  assert.match(stdout, /^refused\na\n\/etc\/ssl\/certs\/ca-certificates.crt\n127\.0\.0\.1 +localhost sealane\n$/);
});

test("the agent's login shell is bash", async (t) => {
  assert.equal((await makeBench(t).run("getent passwd agent | cut -d: -f7")).stdout, "/bin/bash\n");
});

test("a failure to take the output ends the run and is thrown", async (t) => {
  const onOutput = () => assert.fail("the log's disk is full");
  await assert.rejects(makeBench(t).run("echo; sleep 100", { onOutput }), /disk is full/);
});

test("a prepared path cannot lead out of the workspace", async (t) => {
  const bench = makeBench(t);
  const prepared = { root: bench.folder(), removed: [Buffer.from("../../../base")], written: [] };
  await assert.rejects(bench.run("true", { prepared }), /leads out/);
  assert.ok(existsSync(bench.base));
});

test("no device inside is a host's that the command owns, and the operator's umask stays outside", async (t) => {
  const before = process.umask(0o077);
  t.after(() => process.umask(before));
  const script =
    "umask; head -c 3 /dev/zero | wc -c; for d in /dev/*; do [ -c $d -a -O $d ] && stat -Lc %d:%i $d; done";
  const [umask, read, ...owned] = (await makeBench(t).run(script)).stdout.split("\n");
  assert.deepEqual([umask, read], ["0022", "3"]);
  for (const name of ["null", "zero", "full", "random", "urandom", "tty"]) {
    const { dev, ino } = statSync(`/dev/${name}`);
    assert.ok(!owned.includes(`${dev}:${ino}`), name);
  }
});

test("a key in the operator's kernel keyring cannot be read, and no socket to a hypervisor can be made", async (t) => {
  const [addKey, keyctl] = { x64: [248, 250], arm64: [217, 219] }[process.arch];
  const libc = "import ctypes, os, sys; libc = ctypes.CDLL(None, use_errno=True); call = libc.syscall";
  const search = `call(${keyctl}, 10, -3, b"user", b"canary", 0)`;
  // The tool gets a new session keyring, which holds the made-up key alone.
  const plant = `${libc}; call(${keyctl}, 1, None); call(${addKey}, b"user", b"canary", b"made-up", 7, -3)
assert ${search} > 0; os.execv(sys.argv[1], sys.argv[1:])`;
  const script = `python3 -c '${libc}
print(${search}, ctypes.get_errno()); ctypes.set_errno(0)
print(libc.socket(40, 1, 0), ctypes.get_errno(), libc.socket(2, 1, 0) > 0)'`;
  const [{ output }] = await outcomes(makeBench(t).spawn([{ script }], { prefix: ["python3", "-c", plant] }));
  assert.equal(output, "-1 38\n-1 38 True\n");
});
