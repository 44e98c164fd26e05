import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { eventually } from "./processes.ts";
import { ROOT } from "./world.ts";

const UNPACKED = join(ROOT, ".tools/docker");

/** Has /bin/sh and no other program. */
export const SHELL_IMAGE = "shell-only";
/** Has all of BusyBox, an ENV, a closed /root and something of its own in /workspace. */
export const BUSYBOX_IMAGE = "busybox-tools";

// The engine ends when stdin does, and its PID namespace takes every container with it.
const ENGINE = `mount -t tmpfs tmpfs /run
dockerd --config-file "$D/daemon.json" --host "unix://$D/d.sock" --group "$GROUP" --data-root "$D/data" \\
  --exec-root /run/docker --pidfile /run/docker.pid --cgroup-parent "$(basename "$D")" --bridge none \\
  --iptables=false --ip6tables=false --ip-forward=false --ip-masq=false >"$D/log" 2>&1 &
read -r _; kill $!; wait`;
const OUTSIDE = `unshare --net --mount --pid --fork --mount-proc sh -c "$ENGINE"
find /sys/fs/cgroup -depth -type d -path "*/$(basename "$D")*" -exec rmdir {} +
rm -rf "$D"`;

/**
 * Starts a real Docker Engine in namespaces of its own, with the two images above. It needs root, or sudo.
 * `host` reaches it over TCP on loopback, as a remote engine is reached.
 */
export async function startDocker() {
  const dir = mkdtempSync(join(tmpdir(), "sealane-docker-"));
  const socket = join(dir, "d.sock");
  writeFileSync(join(dir, "daemon.json"), JSON.stringify({ "deprecated-key-path": join(dir, "key.json") }));
  const PATH = `${UNPACKED}/usr/sbin:${UNPACKED}/usr/bin:/usr/sbin:/usr/bin:/sbin:/bin`;
  const variables = Object.entries({ PATH, ENGINE, D: dir, GROUP: process.getgid() }).map((pair) => pair.join("="));
  const argv = [...(process.getuid() === 0 ? [] : ["sudo", "-n"]), "env", "-i", ...variables, "sh", "-c", OUTSIDE];
  const engine = spawn(argv[0], argv.slice(1), { stdio: ["pipe", "ignore", "inherit"] });
  const exited = once(engine, "exit");

  const cli = async (args, options = {}) => {
    const env = { DOCKER_HOST: `unix://${socket}`, DOCKER_CONFIG: join(dir, "cli") };
    return (await execa(join(UNPACKED, "usr/bin/docker"), args, { env, extendEnv: false, ...options })).stdout;
  };
  await eventually(async () => engine.exitCode !== null || (await cli(["version"]))).catch((cause) => {
    engine.stdin.end();
    throw new Error(`dockerd did not start: ${readFileSync(join(dir, "log"), "utf8").slice(-2000)}`, { cause });
  });
  if (engine.exitCode !== null) throw new Error("dockerd did not start. It needs root or sudo, and `make test-tools`.");
  await importImages(join(dir, "image"), cli);

  const front = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const upstream = connect({ path: socket, allowHalfOpen: true });
    client.on("error", () => upstream.destroy()).pipe(upstream);
    upstream.on("error", () => client.destroy()).pipe(client);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  return {
    host: `tcp://127.0.0.1:${front.address().port}`,
    socket,
    cli,
    async stop() {
      front.close();
      engine.stdin.end();
      await exited;
    },
  };
}

async function importImages(root, cli) {
  const save = (name, ...options) =>
    cli(["import", ...options, "-", name], { input: execFileSync("tar", ["-cC", root, "."], { maxBuffer: Infinity }) });
  mkdirSync(join(root, "bin"), { recursive: true });
  copyFileSync(join(UNPACKED, "bin/busybox"), join(root, "bin/sh"));
  await save(SHELL_IMAGE);

  const applets = execFileSync(join(UNPACKED, "bin/busybox"), ["--list"], { encoding: "utf8" }).trim().split("\n");
  for (const applet of applets.filter((name) => name !== "sh")) symlinkSync("sh", join(root, "bin", applet));
  mkdirSync(join(root, "root"), 0o700);
  mkdirSync(join(root, "workspace"));
  writeFileSync(join(root, "workspace/from-the-image"), "");
  await save(BUSYBOX_IMAGE, "--change", "ENV FROM_IMAGE=yes");
}
