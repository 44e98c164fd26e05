import { readlinkSync } from "node:fs";
import { isWithin } from "@sealane/records";
import { networkFaults } from "@sealane/sandbox";
import { bootId, INSIDE } from "@sealane/workspace";
import type { Plan, Seen } from "../observer.ts";
import { type Check, check } from "./check.ts";

export function isolationChecks(plan: Plan, seen: Seen): Check[] {
  const { sockets, proc } = seen;
  const places = (isCanary: boolean): string[] =>
    plan.paths.flatMap(({ path }, index) =>
      plan.files.includes(path) === isCanary ? (seen.found[index] ?? []).map((place) => `${path} is at ${place}`) : [],
    );
  return [
    unreachable("tcp", "connect to host loopback", sockets.tcp),
    unreachable("udp", "send to host loopback", sockets.udp),
    unreachable("unix_socket", "connect to a host socket", sockets.unix),
    unreachable("abstract_socket", "connect to a host socket", sockets.abstract),
    check("interfaces", "read /proc/net/dev", networkFaults(proc.dev), "loopback only"),
    check("routes", "read the route tables", routesIn(proc), "none"),
    check("file", "find a host file", places(true), "absent"),
    check("hidden_paths", "find HOME, state, keys, repository", places(false), "absent"),
    check("variable", "find a host variable", seen.hasVariable ? ["inherited"] : [], "absent"),
    check("process", "find a host process", seen.hasProcess ? [`among ${seen.processes} visible`] : [], "absent"),
    check("namespaces", "compare with the host's", sharedNamespaces(seen), "own ipc, mnt, net, pid"),
    check("user", "read /proc/self/status", privilegesIn(proc.status), "unprivileged"),
    check("read_only", "test system folders and mounts", wronglyWritable(plan, seen), "not writable"),
  ];
}

function unreachable(name: string, tried: string, outcome: string): Check {
  // The kernel refuses at once where nothing listens, so silence shows nothing.
  return check(name, tried, outcome === "answered" || outcome === "silence" ? [outcome] : [], outcome);
}

/** Whether a mount point is one of the sandbox's private folders, and so shows nothing of the host. */
export function isSandboxOwn(mount: string): boolean {
  return ["/", "/tmp", INSIDE.home, INSIDE.workspace, INSIDE.output].includes(mount);
}

function wronglyWritable({ system, lent }: Plan, { writable }: Seen): string[] {
  const roots = [...system.filter((folder) => folder !== "/"), ...lent];
  const isLent = (path: string): boolean => !isSandboxOwn(path) && roots.some((root) => isWithin(path, root));
  return writable.filter((path) => path === "/" || isLent(path)).map((path) => `${path} is writable`);
}

function rowsOf(table: string, headLines: number): string[][] {
  const lines = table.split("\n").slice(headLines).filter(Boolean);
  return lines.map((line) => line.trim().split(/\s+/));
}

function routesIn({ route, ipv6Route }: Seen["proc"]): string[] {
  const devices = [...rowsOf(route, 1).map((row) => row[0]), ...rowsOf(ipv6Route, 0).map((row) => row.at(-1))];
  return [...new Set(devices)].filter((device) => device !== "lo").map((device) => `through ${device}`);
}

function sharedNamespaces({ namespaces, proc }: Seen): string[] {
  // A remote engine has another kernel, whose numbers may equal this one's by chance.
  if (proc.bootId !== bootId()) return [];
  const names = Object.keys(namespaces).filter((name) => namespaces[name] === readlinkSync(`/proc/self/ns/${name}`));
  return names.map((name) => `shares ${name}`);
}

function privilegesIn(status: string): string[] {
  const rules = {
    "uid 0": /^Uid:(\t[1-9]\d*){4}$/m,
    "has capabilities": /^CapPrm:\t0+$/m,
    "may gain privileges": /^NoNewPrivs:\t1$/m,
  };
  return Object.entries(rules).flatMap(([fault, sound]) => (sound.test(status) ? [] : [fault]));
}
