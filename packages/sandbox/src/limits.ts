import { type Code, MIB, type Problem, type SandboxSettings } from "@sealane/records";
import type { Limit } from "./interface.ts";

/** Open at once from one sandbox to `Run.accept`. */
export const MOST_CONNECTIONS = 1024;

export interface Limits {
  memory_mb: number;
  processes: number;
  disk_mb: number;
  cpus?: number | undefined;
}

/** The defaults stop a runaway job, and leave room for any honest build that the machine can hold. */
export function limitsFor({ limits }: SandboxSettings, machineMemoryBytes: number): Limits {
  return {
    ...limits,
    memory_mb: limits?.memory_mb ?? Math.floor((0.75 * machineMemoryBytes) / MIB),
    processes: limits?.processes ?? 4096,
    disk_mb: limits?.disk_mb ?? 32_768,
  };
}

const HITS: Record<Limit, [code: Code, what: string, setting: keyof Limits]> = {
  memory: ["memory_limit", "used more memory", "memory_mb"],
  processes: ["process_limit", "started more processes and threads", "processes"],
  disk: ["disk_limit", "wrote more to disk", "disk_mb"],
};

export function limitProblem(limit: Limit): Problem {
  const [code, what, setting] = HITS[limit];
  return {
    code,
    message: `The run ${what} than its sandbox allows. If it needs that, raise sandbox.limits.${setting}.`,
  };
}

/** The limit that a cgroup's event counters, v1 or v2, say was hit. */
export function limitIn(events: { memory: string; pids: string }): Limit | undefined {
  if (/\boom_kill [1-9]/.test(events.memory)) return "memory";
  return /\bmax [1-9]/.test(events.pids) ? "processes" : undefined;
}
