import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { messageOf, PROXY_PORT } from "@sealane/records";
import type { Proxy, ProxyOptions, Witness } from "./interface.ts";
import { Journal } from "./journal.ts";
import { ModelRoutes } from "./model-routes.ts";
import { Refusal, sendError } from "./request/refusal.ts";
import { ESTABLISHED, openTunnel } from "./tunnel/connect.ts";
import { forwardPlainHttp } from "./tunnel/plain-http.ts";

const IDLE_MS = 30 * 60_000;
const OPEN_AT_ONCE = 1024;

// A client with HTTP_PROXY set asks the proxy for the proxy's own address.
const OWN_AUTHORITY = `127.0.0.1:${PROXY_PORT}`;

export function startProxy(options: ProxyOptions): Proxy {
  return new EnforcingProxy(options);
}

class EnforcingProxy implements Proxy {
  readonly #tunnel: ProxyOptions["policy"]["tunnel"];
  readonly #idleMs: number;
  readonly #journal = new Journal();
  readonly #models: ModelRoutes;
  // It never listens. Its connections come through `accept`.
  readonly #server = createServer({ keepAliveTimeout: 0, requireHostHeader: false });
  readonly #connections = new Map<Duplex, Set<AbortController>>();
  readonly #running = new Set<Promise<void>>();
  #isClosed = false;

  constructor(options: ProxyOptions) {
    this.#tunnel = options.policy.tunnel;
    this.#idleMs = options.idleMs ?? IDLE_MS;
    this.#models = new ModelRoutes(options, this.#idleMs, this.#journal);
    this.#server.on("request", (request, response) => this.#onRequest(request, response));
    this.#server.on("connect", (request, client, head) => this.#onConnect(request, client, head));
  }

  readonly accept = (connection: Duplex): void => {
    connection.on("error", () => undefined);
    if (this.#isClosed || connection.destroyed || this.#connections.size >= OPEN_AT_ONCE)
      return void connection.destroy();
    const calls = new Set<AbortController>();
    this.#connections.set(connection, calls);
    connection.on("close", () => {
      this.#connections.delete(connection);
      for (const call of calls) call.abort();
    });
    if (connection instanceof Socket) connection.setNoDelay().allowHalfOpen = true;
    this.#server.emit("connection", connection);
    connection.resume();
  };

  async close(): Promise<Witness> {
    this.#isClosed = true;
    for (const connection of this.#connections.keys()) connection.destroy();
    await Promise.all(this.#running);
    return { ...(await this.#models.close()), denied: this.#journal.denied, log: this.#journal.text };
  }

  #onRequest(request: IncomingMessage, response: ServerResponse): void {
    const { method = "", url = "" } = request;
    const target = url.startsWith(`http://${OWN_AUTHORITY}/`) ? url.slice(`http://${OWN_AUTHORITY}`.length) : url;
    const serve = async (left: AbortSignal): Promise<void> => {
      const call = { request, response, target, left };
      if (!target.startsWith("http://")) return this.#models.serve(call);
      const authority = await forwardPlainHttp(call, this.#tunnel, this.#idleMs);
      this.#journal.tunnel({ method, target: authority, status: response.statusCode });
    };
    this.#run(request, serve, (status, reason) =>
      response.headersSent ? response.destroy() : sendError(response, status, reason),
    );
  }

  #onConnect(request: IncomingMessage, client: Duplex, head: Buffer): void {
    const { method, url: target = "" } = request;
    client.unshift(head);
    if (target === OWN_AUTHORITY) {
      client.write(ESTABLISHED);
      return void this.#server.emit("connection", client);
    }
    const serve = async (left: AbortSignal): Promise<void> => {
      await openTunnel(target, client, this.#tunnel, this.#idleMs, left);
      this.#journal.tunnel({ method, target, status: 200 });
    };
    this.#run(request, serve, (status, reason) => {
      const body = `Sealane's proxy: ${reason}\n`;
      const header = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\ncontent-length: ${Buffer.byteLength(body)}\r\nconnection: close`;
      client.end(`${header}\r\n\r\n${body}`, () => client.destroy());
    });
  }

  #run(
    request: IncomingMessage,
    serve: (left: AbortSignal) => Promise<void>,
    answer: (status: number, reason: string) => void,
  ): void {
    const { method = "", url = "", socket } = request;
    const calls = this.#connections.get(socket);
    if (!calls || this.#running.size >= OPEN_AT_ONCE) return void socket.destroy();
    const call = new AbortController();
    calls.add(call);
    const running = serve(call.signal)
      .catch((error: unknown) => {
        if (error instanceof Refusal) {
          this.#journal.deny(method, url, error.message);
          return answer(error.status, error.message);
        }
        if (call.signal.aborted || socket.destroyed) return;
        const reason = messageOf(error) || "the connection failed";
        this.#journal.failed(method, url, reason);
        answer(502, reason);
      })
      .finally(() => {
        this.#running.delete(running);
        calls.delete(call);
      });
    this.#running.add(running);
  }
}
