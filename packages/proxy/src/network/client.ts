import { addAbortListener, setMaxListeners } from "node:events";
import http, { type ClientRequest, type RequestOptions } from "node:http";
import { operatorProxyFor } from "./operator-proxy.ts";

export const CONNECT_MS = 30_000;

// A kept connection is dropped before common servers drop it, so that no request is sent into a closing one.
const POOL = { keepAlive: true, timeout: 4000 };

export interface Client {
  request(url: string | URL, options: RequestOptions & { signal: AbortSignal }): ClientRequest;
  close(): void;
}

/** Connections to one origin, through the operator's proxy if there is one. Node itself reads NODE_EXTRA_CA_CERTS. */
export async function openClient(origin: URL, idleMs: number): Promise<Client> {
  const transport = await transportFor(origin);
  const proxy = await operatorProxyFor(origin);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const agent = proxy ? await agentThrough(proxy, origin, closing.signal) : new transport.Agent(POOL);
  return {
    request(url, options) {
      const request = transport.request(url, { ...options, agent, timeout: idleMs });
      if (proxy) watchOperatorProxy(request, options.signal, Math.min(idleMs, CONNECT_MS));
      return request.on("timeout", () => request.socket?.destroy(silence(idleMs)));
    },
    close() {
      closing.abort();
      agent.destroy();
    },
  };
}

export async function transportFor({ protocol }: URL): Promise<Pick<typeof http, "request" | "Agent">> {
  return protocol === "https:" ? import("node:https") : http;
}

async function agentThrough(proxy: URL, { protocol }: URL, signal: AbortSignal): Promise<http.Agent> {
  if (protocol === "https:") return new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, { ...POOL, signal });
  return new (await import("http-proxy-agent")).HttpProxyAgent(proxy, { signal });
}

/** Until the operator's proxy gives a request its socket, Node lets neither a timeout nor a signal end it. */
function watchOperatorProxy(request: ClientRequest, signal: AbortSignal, waitMs: number): void {
  const giveUp = (error: Error): void => void request.destroy().emit("error", error);
  const deadline = setTimeout(() => giveUp(silence(waitMs)), waitMs);
  const abortListener = addAbortListener(signal, () => giveUp(signal.reason as Error));
  const stopWatching = (): void => {
    clearTimeout(deadline);
    abortListener[Symbol.dispose]();
  };
  request.on("socket", stopWatching).on("error", stopWatching);
  // The library would play its refusal back as the gateway's, and a 403 would pass for a bad key.
  request.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
    if (statusCode !== 200) giveUp(new Error(`the operator's proxy answered ${statusCode}`));
  });
}

function silence(ms: number): Error {
  return Object.assign(new Error(`nothing came for ${ms / 1000} s`), { code: "ETIMEDOUT" });
}

/** The reply's head. A later error on the connection, such as a silence, reaches whoever reads its body. */
export function replyTo(request: ClientRequest): Promise<http.IncomingMessage> {
  return new Promise((resolve, reject) => {
    request.on("error", reject).on("close", () => reject(new Error("the connection closed with no reply")));
    request.on("response", (reply) => {
      reply.on("error", () => undefined);
      request.on("error", (error) => reply.complete || reply.destroy(error));
      resolve(reply);
    });
  });
}
