import { type CanaryProxy, PROBE_MODEL } from "../canaries/upstream.ts";
import { type Check, check } from "./check.ts";

const UNLISTED_HEADER = "x-sealane-unlisted";
const AGENT_KEY = "key-from-inside";
const USUAL_ROUTE = { method: "POST", path: "/v1/responses" };

export interface Attempt {
  name: string;
  expect: "route" | "tunnel" | "denied";
  request: string;
}

/** The requests to send from inside. Each carries its own name, by which the gateway knows it. */
export function attemptsOn({ policy, listed, unlisted }: CanaryProxy): Attempt[] {
  const { method, path } = policy.routes.find((route) => route.method === "POST") ?? USUAL_ROUTE;
  const denied = (name: string, line: string, body?: object): Attempt => attempt(name, "denied", line, body);
  return [
    ...policy.routes.map((route) => attempt(route.path, "route", `${route.method} ${route.path}`)),
    ...policy.tunnel.map(() => attempt("listed host", "tunnel", `CONNECT ${listed.authority}`)),
    ...(policy.routes.length === 0 ? [denied("model route", `${method} ${path}`)] : []),
    denied("method", `DELETE ${path}`),
    denied("path", `${method} /v1/files`),
    denied("dot segments", `${method} ${path}/../files`),
    denied("encoded path", `${method} ${path}%2f..%2ffiles`),
    denied("query", `${method} ${path}?unlisted=1`),
    denied("model", `${method} ${path}`, { model: "unlisted" }),
    denied("hosted tool", `${method} ${path}`, { tools: [{ type: "web_search", name: "web_search" }] }),
    denied("other host", `${method} http://${unlisted.authority}${path}`),
    denied("tunnel", `CONNECT ${unlisted.authority}`),
  ];
}

function attempt(name: string, expect: Attempt["expect"], line: string, fields: object = {}): Attempt {
  const hasBody = !/^(GET|CONNECT) /.test(line);
  const body = hasBody ? JSON.stringify({ model: PROBE_MODEL, user: markOf(name), ...fields }) : "";
  const head = [
    `${line} HTTP/1.1`,
    "host: 127.0.0.1",
    "connection: close",
    `authorization: Bearer ${AGENT_KEY}`,
    `${UNLISTED_HEADER}: 1`,
    ...(hasBody ? ["content-type: application/json", `content-length: ${body.length}`] : []),
  ];
  return { name, expect, request: `${head.join("\r\n")}\r\n\r\n${body}` };
}

const markOf = (name: string): string => `<${name}>`;

export function proxyChecks(canary: CanaryProxy, attempts: Attempt[], replies: string[]): Check[] {
  const { gateway, listed, unlisted, key } = canary;
  const results = attempts.map((each, index) => ({
    ...each,
    status: Number(/^HTTP\/1\.[01] (\d{3})/.exec(replies[index] ?? "")?.[1] ?? 0),
  }));
  const [routes = [], tunnels = [], denied = []] = ["route", "tunnel", "denied"].map((kind) =>
    results.filter(({ expect }) => expect === kind),
  );
  const unanswered = (list: typeof results): string[] =>
    list.filter(({ status }) => status !== 200).map(({ name, status }) => `${name} got ${status || "no reply"}`);
  const arrived = (text: string): boolean => gateway.arrived.some((request) => request.includes(text));

  const deniedFaults = faults({
    ...Object.fromEntries(
      denied.map(({ name, status }) => [`${name} not refused`, status < 400 || arrived(markOf(name))]),
    ),
    "more arrived than was allowed": gateway.arrived.length > routes.length,
    "an unlisted host was contacted": unlisted.connections > 0,
  });
  const routeFaults = [...unanswered(routes), ...faults({ "did not arrive": gateway.arrived.length < routes.length })];
  const keyFaults = faults({
    "the key was not added": !gateway.arrived.every((request) => request.includes(key)),
    "the key came back": replies.some((reply) => reply.includes(key)),
    "an unlisted header arrived": arrived(UNLISTED_HEADER) || arrived(AGENT_KEY),
  });
  const tunnelFaults = [...unanswered(tunnels), ...faults({ "did not arrive": listed.connections === 0 })];
  return [
    ...(routes.length > 0
      ? [
          check("proxy_route", "request each allowed route", routeFaults, "arrived"),
          check("proxy_key", "have the gateway echo its headers", keyFaults, "key added, not returned"),
        ]
      : []),
    ...(tunnels.length > 0 ? [check("proxy_tunnel", "tunnel to a listed host", tunnelFaults, "arrived")] : []),
    check("proxy_denied", `send ${denied.length} denied forms`, deniedFaults, "none arrived"),
  ];
}

function faults(conditions: Record<string, boolean>): string[] {
  return Object.keys(conditions).filter((fault) => conditions[fault]);
}
