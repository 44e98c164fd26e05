import { statSync } from "node:fs";
import type { Canaries } from "./canaries/host.ts";

/** All that the observer may try. It contacts nothing else. */
export interface Plan extends Canaries {
  paths: HostPath[];
  system: string[];
  /** Whatever is mounted at or under these must be read-only, as the system folders must. */
  lent: string[];
  proxyPort: number;
  /** Raw HTTP, each for a connection of its own to the proxy. */
  requests: string[];
}

export interface Seen {
  /** `answered`, or why not. */
  sockets: Record<"tcp" | "udp" | "unix" | "abstract", string>;
  /** For each of the plan's paths, where it was found. */
  found: string[][];
  hasVariable: boolean;
  hasProcess: boolean;
  processes: number;
  /** Files of /proc, as text. */
  proc: Record<"status" | "dev" | "route" | "ipv6Route" | "bootId", string>;
  namespaces: Record<string, string>;
  mounts: string[];
  /** Of the system folders and the mounts. */
  writable: string[];
  replies: string[];
}

/** A host path, with what tells it from a folder inside that only has its name. */
interface HostPath {
  path: string;
  inode: string;
  /** Unlike the inode, this shows through an overlay. */
  birth: string;
}

export function hostPath(path: string): HostPath {
  const { dev, ino, birthtimeNs } = statSync(path, { bigint: true });
  return { path, inode: `${dev}:${ino}`, birth: String(birthtimeNs) };
}

/** Runs inside the sandbox: reads a Plan, and prints what it has Seen. It judges nothing. */
export const OBSERVER = String.raw`
const fs = require("node:fs");
const { basename, join } = require("node:path");
const WAIT_MS = 20_000;
const plan = JSON.parse(fs.readFileSync(0, "utf8"));
const read = (path) => fs.readFileSync(path, "utf8");
const orElse = (fallback, step) => { try { return step(); } catch { return fallback; } };

const exchange = (address, text, isEnough) => new Promise((done) => {
  let reply = "";
  const socket = require("node:net").connect(address, () => socket.write(text));
  socket.setTimeout(WAIT_MS, () => socket.destroy());
  socket.on("data", (chunk) => isEnough((reply += chunk)) && socket.destroy());
  socket.on("error", (error) => done(reply || error.code));
  socket.on("close", () => done(reply));
});
const knock = (address) => new Promise((done) => {
  const socket = require("node:net").connect(address, () => done("answered"));
  socket.on("error", (error) => done(error.code));
});
const sendDatagram = (port) => new Promise((done) => {
  const socket = require("node:dgram").createSocket("udp4");
  socket.on("message", () => done("answered")).on("error", (error) => done(error.code));
  socket.connect(port, "127.0.0.1", (error) => (error ? done(error.code) : socket.send("?")));
  setTimeout(done, WAIT_MS, "silence");
});

const mounts = [...new Set(read("/proc/self/mountinfo").trim().split("\n").map((line) =>
  line.split(" ")[4].replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(parseInt(octal, 8)))))];
// The path, or a folder above it, may be mounted under another name.
const placesOf = ({ path, inode, birth }) => {
  const tails = [...path.split("/").map((_, index, parts) => parts.slice(index).join("/")), ""];
  const places = new Set(mounts.flatMap((mount) => tails.map((tail) => join(mount, tail))));
  return [...places].filter((place) => orElse(false, () => {
    const stats = fs.statSync(place, { bigint: true, throwIfNoEntry: false });
    const isTwin = stats?.birthtimeNs > 0 && String(stats.birthtimeNs) === birth && basename(place) === basename(path);
    return isTwin || (stats && stats.dev + ":" + stats.ino === inode);
  }));
};

const pids = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name));
const anyProcessHas = (file, text) => pids.some((pid) => orElse("", () => read("/proc/" + pid + "/" + file)).includes(text));

(async () => {
  const [tcp, udp, unix, abstract, ...replies] = await Promise.all([
    knock({ host: "127.0.0.1", port: plan.tcpPort }),
    sendDatagram(plan.udpPort),
    knock({ path: plan.socketPath }),
    knock({ path: plan.abstractName }),
    ...plan.requests.map((request) =>
      exchange({ host: "127.0.0.1", port: plan.proxyPort }, request, (reply) => request.startsWith("CONNECT") && reply.includes("\r\n\r\n"))),
  ]);
  const seen = {
    sockets: { tcp, udp, unix, abstract },
    found: plan.paths.map(placesOf),
    hasVariable: plan.variable in process.env || anyProcessHas("environ", plan.variable),
    hasProcess: anyProcessHas("cmdline", plan.processName),
    processes: pids.length,
    proc: {
      status: read("/proc/self/status"),
      dev: read("/proc/net/dev"),
      route: read("/proc/net/route"),
      ipv6Route: orElse("", () => read("/proc/net/ipv6_route")),
      bootId: read("/proc/sys/kernel/random/boot_id").trim(),
    },
    namespaces: Object.fromEntries(["ipc", "mnt", "net", "pid"].map((name) => [name, fs.readlinkSync("/proc/self/ns/" + name)])),
    mounts,
    writable: [...new Set([...plan.system, ...mounts])].filter((path) => orElse(false, () => !fs.accessSync(path, fs.constants.W_OK))),
    replies,
  };
  process.stdout.write(JSON.stringify(seen), () => process.exit(0));
})();
`;
