import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { INSIDE } from "../../src/index.ts";
import { networkFaults } from "../../src/isolation.ts";
import { makeBench, wrapBubblewrap } from "../fixtures/bench.ts";

const WEAKENINGS = {
  "a shared network": [{ drop: ["--unshare-net"] }, /host's network namespace/],
  "shared PIDs": [{ drop: ["--unshare-pid", "--as-pid-1"] }, /host's PID namespace/],
  "shared IPC": [{ drop: ["--unshare-ipc"] }, /host's IPC namespace/],
  "an inherited environment": [{ drop: ["--clearenv"] }, /inherited variables/],
  "HOME mounted": [{ add: '--ro-bind "$HOME" "$HOME"' }, /it sees .*home/],
  "uid 0": [{ add: "--uid 0" }, /uid 0/],
  "a capability": [{ add: "--cap-add CAP_NET_ADMIN" }, /has capabilities/],
  "an open folder": [{ first: 'exec 40<"$HOME"' }, /inherited an open file/],
};

for (const [name, [weakening, message]] of Object.entries(WEAKENINGS)) {
  test(`a sandbox with ${name} is refused before its command starts`, async (t) => {
    const bench = makeBench(t);
    wrapBubblewrap(t, bench, weakening);
    const scratch = bench.folder();
    await assert.rejects(bench.run(`touch ${INSIDE.output}/ran`, { scratch }), {
      code: "sandbox_not_isolated",
      message,
    });
    assert.deepEqual([existsSync(`${scratch}/0/out`), existsSync(`${scratch}/0/out/ran`)], [true, false]);
  });
}

test("a wrapper that weakens nothing passes, and an unchecked run starts whatever the check would say", async (t) => {
  const sound = makeBench(t);
  wrapBubblewrap(t, sound, { first: "exec 41</dev/urandom" });
  assert.equal((await sound.run("echo ran")).stdout, "ran\n");
  const weak = makeBench(t);
  wrapBubblewrap(t, weak, { drop: ["--unshare-ipc"] });
  assert.equal((await weak.run("echo ran", { unchecked: true })).stdout, "ran\n");
});

test("an interface other than loopback is a fault, but for the kernel's own dead tunnels", () => {
  const devices = (...names) => `Inter-| Receive\n face |bytes\n${names.map((name) => `  ${name}: 0 0\n`).join("")}`;
  assert.deepEqual(networkFaults(devices("lo", "sit0")), []);
  assert.deepEqual(networkFaults(devices("lo", "eth0")), ["it has the network interface eth0"]);
  assert.equal(networkFaults("").length, 1);
});

test("a file that the tool inherited does not reach the command", async (t) => {
  const bench = makeBench(t);
  const prefix = ["bash", "-c", 'exec "$@" 40<"$HOME"', "bash"];
  const { stdout } = await bench.spawn([{ script: "readlink /proc/self/fd/40" }], { prefix });
  assert.equal(JSON.parse(stdout[0]).output, "/dev/null\n");
});
