import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { statsOf } from "@sealane/records";
import { networkFaults } from "../isolation.ts";

const NAMESPACES = { net: "network", pid: "PID", ipc: "IPC", user: "user", mnt: "mount" };
// The sandbox has these anyway, and a thread of OpenSSL may open one just as it is started.
const HARMLESS_FILE = /^\/dev\/(null|u?random)$/;

/** What is wrong with a sandbox whose PID 1 is waiting, as the host's kernel tells it. Nothing inside is believed. */
export function liveFaults(pid: number, hidden: string[]): string[] {
  const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");
  const status = read("status");
  const isShared = (name: string): boolean =>
    readlinkSync(`/proc/${pid}/ns/${name}`) === readlinkSync(`/proc/self/ns/${name}`);
  const isVisible = (path: string): boolean => {
    const inside = statsOf(`/proc/${pid}/root${path}`);
    const outside = inside && statsOf(path);
    return inside !== undefined && inside.ino === outside?.ino && inside.dev === outside.dev;
  };
  const inherited = read("environ")
    .split("\0")
    .map((entry) => entry.replace(/=.*/s, ""))
    .filter((name) => name !== "" && name !== "PWD");
  // PID 1 closes the descriptors up to 5 before the command starts.
  const isLeaked = (fd: string): boolean =>
    Number(fd) > 5 && !HARMLESS_FILE.test(readlinkSync(`/proc/${pid}/fd/${fd}`));
  return [
    Object.entries(NAMESPACES).flatMap(([name, word]) =>
      isShared(name) ? `it shares the host's ${word} namespace` : [],
    ),
    networkFaults(read("net/dev")),
    /^\s*0\s/m.test(read("uid_map")) ? ["it runs as uid 0"] : [],
    /^CapPrm:\s+0+$/m.test(status) ? [] : ["it has capabilities"],
    /^NoNewPrivs:\s+1$/m.test(status) ? [] : ["it can gain privileges"],
    inherited.length > 0 ? ["it inherited variables"] : [],
    readdirSync(`/proc/${pid}/fd`).some(isLeaked) ? ["it inherited an open file"] : [],
    hidden.filter(isVisible).map((path) => `it sees ${path}`),
  ].flat();
}
