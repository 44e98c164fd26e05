import { once } from "node:events";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Api } from "@sealane/records";
import { Blanker, blankText } from "../blanker.ts";
import type { GatewayFailure } from "../interface.ts";
import { sendError } from "../request/refusal.ts";
import { brokenConnection, reportedFailure } from "./classify.ts";
import { decoded } from "./decode.ts";
import type { KeyForms } from "./key-forms.ts";
import { Meter } from "./meter.ts";
import type { Tokens } from "./usage.ts";

const RETURNED_HEADERS =
  /^(content-type|retry-after(-ms)?|x-should-retry|(x-)?request-id|(x|anthropic)-ratelimit-[\w-]+)$/;

export interface Exchange {
  api: Api;
  wantsStream: boolean;
  secrets: KeyForms;
  response: ServerResponse;
  /** Aborts when the client leaves or the proxy closes. */
  left: AbortSignal;
}

export interface Relayed {
  status: number | null;
  tokens: Tokens;
  /** Events of a stream, or else a quarter of the length. It stands in for an output count that never came. */
  roughOutput: number;
  failure?: GatewayFailure | undefined;
  /** The client left before the reply had succeeded or failed. */
  isAbandoned: boolean;
}

/** Passes the gateway's reply to the client as it comes. It never rejects. */
export async function relay(pending: Promise<IncomingMessage>, exchange: Exchange): Promise<Relayed> {
  const { api, response, left, secrets } = exchange;
  let meter = new Meter(api, false);
  let reply: IncomingMessage | undefined;
  let fault: unknown;
  try {
    reply = await pending;
    const isStream = isEventStream(reply, exchange);
    meter = new Meter(api, isStream);
    await pump(reply, meter, exchange, isStream);
    if (!meter.isFinished && !meter.error) throw new Error("the stream ended with no final event");
    response.end();
  } catch (error) {
    fault = error;
    reply?.destroy();
  }

  const isAbandoned = left.aborted && fault !== undefined && !meter.isFinished && !meter.error;
  const failure = isAbandoned ? undefined : failureOf(reply, meter, fault);
  if (failure) failure.message = blankText(failure.message, secrets.inErrors);
  if (fault !== undefined && !left.aborted) passOnFault(response, failure);
  const roughOutput = meter.events + Math.ceil(meter.text.length / 4);
  return { status: reply?.statusCode ?? null, tokens: meter.tokens, roughOutput, failure, isAbandoned };
}

function isEventStream({ statusCode = 0, headers }: IncomingMessage, { wantsStream }: Exchange): boolean {
  const type = headers["content-type"];
  return statusCode < 300 && (type ? /^text\/event-stream/i.test(type) : wantsStream);
}

async function pump(
  reply: IncomingMessage,
  meter: Meter,
  { response, secrets, left }: Exchange,
  isStream: boolean,
): Promise<void> {
  const status = reply.statusCode ?? 0;
  if (isRedirect(status)) throw new Error("redirected");
  const body = decoded(reply);
  const blanker = new Blanker(status >= 400 ? secrets.inErrors : secrets.always);
  response.writeHead(status, returnedHeaders(reply, secrets.always));
  if (isStream && body.readableLength === 0) response.flushHeaders();
  for await (const chunk of body) {
    const safe = blanker.push(chunk as Buffer);
    const hasRoom = response.write(safe);
    meter.push(safe);
    if (!hasRoom) await once(response, "drain", { signal: left });
  }
  const rest = blanker.end();
  response.write(rest);
  meter.push(rest);
  meter.end();
}

function isRedirect(status: number): boolean {
  return status >= 300 && status < 400;
}

function returnedHeaders({ headers }: IncomingMessage, secrets: string[]): OutgoingHttpHeaders {
  const isSecret = (text: string): boolean => secrets.some((secret) => text.includes(secret.toLowerCase()));
  return Object.fromEntries(
    Object.entries(headers).filter(
      ([name, value]) => RETURNED_HEADERS.test(name) && !isSecret(`${name}: ${value}`.toLowerCase()),
    ),
  );
}

function failureOf(reply: IncomingMessage | undefined, meter: Meter, fault: unknown): GatewayFailure | undefined {
  const status = reply?.statusCode;
  if (!reply || status === undefined) return brokenConnection(fault, null);
  if (isRedirect(status))
    return {
      class: "other",
      status,
      message: "the gateway redirects, which is never followed. Give its final address as its url",
    };
  if (status >= 400 || meter.error) return reportedFailure(status, meter.error ?? meter.text, reply.headers);
  return meter.isFinished ? undefined : brokenConnection(fault, status);
}

// A reply that broke must not look whole: at a clean end with no final event, opencode asks again without end.
function passOnFault(response: ServerResponse, failure: GatewayFailure | undefined): void {
  if (!failure) return void response.end();
  if (!response.headersSent)
    return sendError(response, failure.class === "timeout" ? 504 : 502, `the gateway failed: ${failure.message}`);
  const { socket } = response;
  if (socket) socket.end(() => socket.destroy());
  else response.destroy();
}
