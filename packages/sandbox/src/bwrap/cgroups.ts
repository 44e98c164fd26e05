import { randomUUID } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, rmdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MIB, textOf } from "@sealane/records";
import memoize from "memoize";
import type { Limit } from "../interface.ts";
import { limitIn, type Limits } from "../limits.ts";

type Controller = "memory" | "pids" | "cpu";

/** Where this process may make a cgroup, for each controller that it may use. */
export interface Parents extends Partial<Record<Controller, string>> {
  version: 1 | 2;
}

/** One run's cgroups. Where the host allows none, its lists are empty. */
export interface Cgroup {
  folders: string[];
  /** A process joins by writing 0 to each. */
  joinFiles: string[];
  /** Whether the kernel holds both memory and processes. */
  isComplete: boolean;
  hit(): Limit | undefined;
  remove(): Promise<void>;
}

const CPU_PERIOD = 100_000;

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

const isWritable = (path: string): boolean => succeeds(() => accessSync(path, constants.W_OK));

export function findParents(membership: string, root: string): Parents {
  const version = existsSync(join(root, "cgroup.controllers")) ? 2 : 1;
  const parentFor = (controller: Controller): string | undefined => {
    const line = version === 2 ? /^0::(.*)$/m : new RegExp(`^\\d+:(?:\\w+,)*${controller}(?:,\\w+)*:(.*)$`, "m");
    const path = line.exec(membership)?.[1];
    if (path === undefined) return undefined;
    if (version === 1) return [join(root, controller, path)].find(isWritable);
    // A v2 group that holds processes cannot pass controllers down, so the run's group goes beside it,
    // unless that would lift a memory limit that the operator put on Sealane.
    const own = join(root, path);
    const isCapped = /^\d/.test(textOf(join(own, "memory.max")));
    return [own, ...(isCapped || path === "/" ? [] : [dirname(own)])].find(
      (group) =>
        isWritable(join(group, "cgroup.procs")) &&
        textOf(join(group, "cgroup.subtree_control")).split(/\s/).includes(controller),
    );
  };
  return { version, memory: parentFor("memory"), pids: parentFor("pids"), cpu: parentFor("cpu") };
}

export const hostParents = memoize(() => findParents(textOf("/proc/self/cgroup"), "/sys/fs/cgroup"));

/** The first file of each controller is its cap. Swap is not accounted on every host. */
function settingsFor(version: 1 | 2, limits: Limits): [Controller, Record<string, number | string>][] {
  const bytes = limits.memory_mb * MIB;
  const quota = Math.max(1000, Math.round((limits.cpus ?? 0) * CPU_PERIOD));
  const memory: Record<string, number> =
    version === 1
      ? { "memory.limit_in_bytes": bytes, "memory.memsw.limit_in_bytes": bytes }
      : { "memory.max": bytes, "memory.swap.max": 0 };
  const cpu = { [version === 1 ? "cpu.cfs_quota_us" : "cpu.max"]: quota };
  // bubblewrap and PID 1 are not the job's.
  const pids = { "pids.max": Math.min(limits.processes + 2, 2 ** 22) };
  return Object.entries({ memory, pids, ...(limits.cpus && { cpu }) }) as ReturnType<typeof settingsFor>;
}

export function makeCgroup(parents: Parents, limits: Limits): Cgroup {
  const name = `sealane-${randomUUID()}`;
  const made = new Set<string>();
  const held: Partial<Record<Controller, string>> = {};
  for (const [controller, settings] of settingsFor(parents.version, limits)) {
    const folder = parents[controller] && join(parents[controller], name);
    if (!folder || !(made.has(folder) || succeeds(() => mkdirSync(folder)))) continue;
    made.add(folder);
    const [isCapped] = Object.entries(settings).map(([file, value]) =>
      succeeds(() => writeFileSync(join(folder, file), `${value}`)),
    );
    if (isCapped) held[controller] = folder;
  }
  const read = (folder: string | undefined, file: string): string => (folder ? textOf(join(folder, file)) : "");
  const folders = [...made];
  return {
    folders,
    // Through `tasks` a lone thread joins without the global lock that costs 10 ms or more.
    joinFiles: folders.map((folder) => join(folder, parents.version === 1 ? "tasks" : "cgroup.procs")),
    isComplete: Boolean(held.memory && held.pids),
    hit: () =>
      limitIn({
        memory: read(held.memory, parents.version === 1 ? "memory.oom_control" : "memory.events"),
        pids: read(held.pids, "pids.events"),
      }),
    async remove() {
      for (const folder of folders) {
        // The kernel may count a dead process until it has left its processor.
        for (let pause = 1; pause < 2000 && !succeeds(() => rmdirSync(folder)) && existsSync(folder); pause *= 2) {
          await sleep(pause);
        }
      }
    },
  };
}
