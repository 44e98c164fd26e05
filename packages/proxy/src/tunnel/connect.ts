import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { connect, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import type { EgressTarget } from "@sealane/records";
import { CONNECT_MS, transportFor } from "../network/client.ts";
import { findDestination } from "./destination.ts";

export const ESTABLISHED = "HTTP/1.1 200 Connection Established\r\n\r\n";

/** Serves CONNECT. It resolves once the two ends are joined. */
export async function openTunnel(
  authority: string,
  client: Duplex,
  listed: EgressTarget[],
  idleMs: number,
  left: AbortSignal,
): Promise<void> {
  const { proxy, ...destination } = await findDestination(authority, "https", listed);
  left.throwIfAborted();
  const remote = proxy
    ? await connectThrough(proxy, authority, left)
    : connect({ ...destination, allowHalfOpen: true, noDelay: true, signal: left });
  remote.setTimeout(CONNECT_MS, () => remote.destroy(new Error("the host does not answer")));
  if (!proxy) await once(remote, "connect");

  remote.setTimeout(idleMs).on("error", () => client.destroy());
  if (left.aborted) remote.destroy();
  client.on("close", () => remote.destroy());
  // What the remote end sent last may still be on its way to the client.
  remote.on("close", () => client.end(() => client.destroy()));
  client.write(ESTABLISHED);
  client.pipe(remote).pipe(client);
}

async function connectThrough(proxy: URL, authority: string, signal: AbortSignal): Promise<Socket> {
  const credentials = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  const headers = { host: authority, ...(proxy.username && { "proxy-authorization": `Basic ${credentials}` }) };
  const { request } = await transportFor(proxy);
  const asking = request(proxy.origin, {
    method: "CONNECT",
    path: authority,
    headers,
    agent: false,
    timeout: CONNECT_MS,
    signal,
  });
  asking.on("timeout", () => asking.destroy(new Error("the operator's proxy does not answer")));
  const [{ statusCode }, socket, head] = (await once(asking.end(), "connect")) as [IncomingMessage, Socket, Buffer];
  if (statusCode !== 200) {
    socket.destroy();
    throw new Error(`the operator's proxy answered ${statusCode}`);
  }
  socket.unshift(head);
  return socket;
}
