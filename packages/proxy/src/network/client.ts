import http, { type ClientRequest, type RequestOptions } from "node:http";
import { operatorProxyFor } from "./operator-proxy.ts";

// A kept connection is dropped before common servers drop it, so that no request is sent into a closing one.
const POOL = { keepAlive: true, timeout: 4000 };

export interface Client {
  request(url: string | URL, options: RequestOptions): ClientRequest;
  close(): void;
}

/** Connections to one origin, through the operator's proxy if there is one. Node itself reads NODE_EXTRA_CA_CERTS. */
export async function openClient(origin: URL, idleMs: number): Promise<Client> {
  const transport = await transportFor(origin);
  const proxy = await operatorProxyFor(origin);
  const agent = proxy ? await agentThrough(proxy, origin) : new transport.Agent(POOL);
  return {
    request(url, options) {
      const request = transport.request(url, { ...options, agent, timeout: idleMs });
      return request.on("timeout", () => {
        const silence = Object.assign(new Error(`nothing came for ${idleMs / 1000} s`), { code: "ETIMEDOUT" });
        request.socket?.destroy(silence);
      });
    },
    close: () => agent.destroy(),
  };
}

export async function transportFor({ protocol }: URL): Promise<Pick<typeof http, "request" | "Agent">> {
  return protocol === "https:" ? import("node:https") : http;
}

async function agentThrough(proxy: URL, { protocol }: URL): Promise<http.Agent> {
  if (protocol === "https:") return new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, POOL);
  return new (await import("http-proxy-agent")).HttpProxyAgent(proxy);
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
