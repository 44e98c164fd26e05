import type { Duplex } from "node:stream";
import type Docker from "dockerode";
import type { Limit } from "../interface.ts";
import { limitIn } from "../limits.ts";
import { inTime, promptly, readStreams } from "./client.ts";

/** Not the agent's user, so the agent can neither signal the keeper nor hold its stdin open. */
export const KEEPER_USER = "65533:65533";

/**
 * The container's PID 1. It ends when its stdin does, which is when the tool dies, and takes every process with it.
 * Meanwhile the outer shell reaps orphans, and the inner one answers each line with a report, using builtins only.
 */
export const KEEPER_SCRIPT = `show() { for f; do [ -r "$f" ] && while read -r l; do echo "$l"; done <"$f"; done; echo @; }
(cd /sys/fs/cgroup; while read -r _; do
  show /proc/net/dev; show memory.events memory/memory.oom_control; show pids.events pids/pids.events
done); exit`;

export interface Report {
  /** The container's /proc/net/dev. */
  devices: string;
  limit: Limit | undefined;
}

export interface Keeper {
  /** Undefined if the keeper has died. */
  report(): Promise<Report | undefined>;
  release(): void;
}

/** Attaches first, so that the container never runs without its tie to this process. */
export async function startKeeper(container: Docker.Container): Promise<Keeper> {
  const options = { hijack: true, stream: true, stdin: true, stdout: true, stderr: true };
  const stream = (await inTime(container.attach(options))) as Duplex;
  const waiting: ((report: Report | undefined) => void)[] = [];
  let said = "";
  const ended = readStreams(container, stream, (chunk, name) => {
    if (name === "stdout") said += chunk.toString();
    while (said.split("@\n").length > 3) {
      const [devices = "", memory = "", pids = "", ...rest] = said.split("@\n");
      said = rest.join("@\n");
      waiting.shift()?.({ devices, limit: limitIn({ memory, pids }) });
    }
  }).then(
    () => undefined,
    () => undefined,
  );
  try {
    await container.start(promptly());
  } catch (error) {
    stream.destroy();
    throw error;
  }
  return {
    report() {
      stream.write("\n");
      return inTime(Promise.race([new Promise<Report | undefined>((resolve) => waiting.push(resolve)), ended]));
    },
    release: () => stream.destroy(),
  };
}
