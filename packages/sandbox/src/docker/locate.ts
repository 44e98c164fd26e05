import { accessSync, constants, existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { SealaneError } from "@sealane/records";

/** Where dockerode would look for an engine, without credentials. Throws if no socket is there. It connects to nothing. */
export function locateDocker(): string {
  const host = process.env.DOCKER_HOST ?? "";
  if (host && !host.startsWith("unix://")) return host.replace(/^(\w+:\/\/)?.*@/s, "$1");
  const ownSocket = join(homedir(), ".docker/run/docker.sock");
  const socket = host.slice("unix://".length) || (existsSync(ownSocket) ? ownSocket : "/var/run/docker.sock");
  try {
    accessSync(socket, constants.R_OK | constants.W_OK);
    return socket;
  } catch {
    const fault = existsSync(socket)
      ? `You may not use ${socket}. Join the group that owns it`
      : `There is no socket at ${socket}. Start a Docker Engine`;
    throw new SealaneError("sandbox_unavailable", `${fault}, or point DOCKER_HOST at another.`);
  }
}
