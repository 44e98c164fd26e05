import { hostname } from "node:os";
import { errnoOf, statsOf } from "@sealane/records";
import type Docker from "dockerode";
import { promptly, statusOf } from "./client.ts";

const HOST_LABEL = "sealane.host";
const PID_LABEL = "sealane.pid";
// Past the longest deadline that a job may have.
const ABANDONED_AFTER_S = 8 * 24 * 60 * 60;

/** A process id means something only on one machine, in one PID namespace. */
const thisHost = (): string => `${hostname()} ${statsOf("/proc/self/ns/pid")?.ino ?? 0}`;

export const ownerLabels = (): Record<string, string> => ({ [HOST_LABEL]: thisHost(), [PID_LABEL]: `${process.pid}` });

export async function removeContainer(container: Docker.Container): Promise<void> {
  try {
    await container.remove({ force: true, v: true, ...promptly() });
  } catch (error) {
    if (statusOf(error) !== 404) throw error;
  }
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === "ESRCH";
  }
}

/** Removes the stopped containers that killed tools left. Each stopped by itself when its tool died. */
export async function sweep(docker: Docker): Promise<void> {
  const filters = { label: [HOST_LABEL], status: ["created", "exited", "dead"] };
  const stopped = await docker.listContainers({ all: true, filters, ...promptly() });
  const abandoned = stopped.filter(
    ({ Labels, Created }) =>
      (Labels[HOST_LABEL] === thisHost() && isGone(Number(Labels[PID_LABEL]))) ||
      Date.now() / 1000 - Created > ABANDONED_AFTER_S,
  );
  // Another tool may be sweeping too.
  await Promise.allSettled(abandoned.map(({ Id }) => removeContainer(docker.getContainer(Id))));
}
