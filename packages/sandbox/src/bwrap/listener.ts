import type { ChildProcess } from "node:child_process";
import type { Server, Socket } from "node:net";
import { MOST_CONNECTIONS } from "../limits.ts";

/** Takes over a socket that listens on the sandbox's own loopback, so that no relay is needed. */
export function receiveListener(
  shell: ChildProcess,
  accept: (connection: Socket) => void,
): { received: Promise<void>; close(): void } {
  let server: Server | undefined;
  const received = new Promise<void>((resolve) => {
    shell.once("message", (_message, handle) => {
      server = Object.assign(handle as Server, {
        allowHalfOpen: true,
        noDelay: true,
        maxConnections: MOST_CONNECTIONS,
      });
      // A connection that cannot be accepted fails inside, where the command sees it.
      server.on("connection", accept).on("error", () => {});
      resolve();
    });
  });
  const close = (): void => {
    server?.close();
    if (shell.connected) shell.disconnect();
  };
  return { received, close };
}
