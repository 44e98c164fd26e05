import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { type Proxy, startProxy } from "@sealane/proxy";
import type { Policy } from "@sealane/records";
import { listen, LOOPBACK, portOf } from "./host.ts";
import type { Teardown } from "./teardown.ts";

export const PROBE_MODEL = "probe";

/** A host that notes what reaches it. */
export interface CanaryHost {
  authority: string;
  port: number;
  connections: number;
  /** Each request's target, headers and body, as one text. */
  arrived: string[];
}

/** The real proxy, between the sandbox and three hosts on loopback. */
export interface CanaryProxy {
  proxy: Proxy;
  policy: Policy;
  key: string;
  gateway: CanaryHost;
  /** Stands for the hosts that the policy tunnels to. */
  listed: CanaryHost;
  /** Stands for every other host. */
  unlisted: CanaryHost;
}

/** What the probe tries of a policy. Its real addresses are taken out, so that none can be contacted. */
export function shapeOf({ routes, headers, added_headers, tunnel }: Policy): Policy {
  return {
    upstream: null,
    routes,
    headers,
    added_headers,
    models: [PROBE_MODEL],
    deny_models: [],
    budget: { max_requests: 100 },
    tunnel: tunnel.length > 0 ? [{ host: LOOPBACK, port: 0, private: true }] : [],
  };
}

export async function startCanaryProxy(shape: Policy, teardown: Teardown): Promise<CanaryProxy> {
  const gateway = await startHost(teardown);
  const listed = await startHost(teardown);
  const unlisted = await startHost(teardown);
  const policy = {
    ...shape,
    upstream: shape.routes.length > 0 ? `http://${gateway.authority}/v1` : null,
    tunnel: shape.tunnel.map((target) => ({ ...target, port: listed.port })),
  };
  const key = `canary-key-${randomUUID()}`;
  const proxy = startProxy({ policy, key });
  teardown(() => proxy.close());
  return { proxy, policy, key, gateway, listed, unlisted };
}

// It answers with the request's own headers, as a careless gateway might.
async function startHost(teardown: Teardown): Promise<CanaryHost> {
  const server = createServer(async (request, response) => {
    host.arrived.push([request.url, ...request.rawHeaders, await text(request).catch(() => "")].join("\n"));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ echo: request.rawHeaders }));
  });
  teardown(() => server.closeAllConnections());
  const port = portOf(await listen(server, { host: LOOPBACK, port: 0 }, teardown));
  const host: CanaryHost = { authority: `${LOOPBACK}:${port}`, port, connections: 0, arrived: [] };
  server.on("connection", () => (host.connections += 1));
  return host;
}
