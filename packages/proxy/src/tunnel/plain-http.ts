import type { IncomingHttpHeaders } from "node:http";
import { pipeline } from "node:stream/promises";
import type { EgressTarget } from "@sealane/records";
import type { Call } from "../interface.ts";
import { openClient, replyTo } from "../network/client.ts";
import { Refusal } from "../request/refusal.ts";
import { findDestination } from "./destination.ts";

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade|expect)$/;

/** Serves `GET http://host/path`, which is how clients ask a proxy for plain HTTP. Returns the `host:port`. */
export async function forwardPlainHttp(
  { request, response, target, left }: Call,
  listed: EgressTarget[],
  idleMs: number,
): Promise<string> {
  if (!URL.canParse(target)) throw new Refusal(400, "the URL is not valid");
  // The operator's own proxy may answer it, and would echo its login.
  if (request.method === "TRACE") throw new Refusal(403, "TRACE is not passed on");
  const url = new URL(target);
  const authority = `${url.hostname}:${url.port || 80}`;
  const { lookup } = await findDestination(authority, "http", listed);
  const client = await openClient(url, idleMs);
  try {
    // A forged Host would reach any other site on the same server.
    const headers = { ...endToEnd(request.headers), host: url.host };
    const outgoing = client.request(url, { method: request.method, headers, lookup, signal: left });
    const reply = await replyTo(request.pipe(outgoing));
    const { "transfer-encoding": _framing, ...replyHeaders } = endToEnd(reply.headers);
    await pipeline(reply, response.writeHead(reply.statusCode ?? 502, replyHeaders));
    return authority;
  } finally {
    client.close();
  }
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}
