// A SCRIPTED stand-in for a model gateway, for the demo and the tests. There is no model behind it.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { messageOf } from "@sealane/records";
import { chat } from "./chat.ts";
import type { Format, RequestBody, Said } from "./format.ts";
import { messages } from "./messages.ts";
import { responses } from "./responses.ts";

export { SCRIPTED_USAGE } from "./format.ts";

export type Reply =
  /** A final answer. */
  | { text: string }
  /** Has the agent's CLI run a command with its own shell tool. */
  | { shell: string }
  | { tool: string; input: object | string }
  /** A plain JSON reply, such as a failure. */
  | { status: number; body?: object; headers?: Record<string, string> }
  /** Answers by hand. */
  | { raw(response: ServerResponse): void };

export interface ScriptedRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  body: RequestBody;
  /** How many requests came before this one. */
  index: number;
  /** How many tool results its conversation holds. */
  turn: number;
}

/** A list gives each turn of a conversation its reply, and repeats the last. So one server can serve many runs. */
export type Script = Reply[] | ((request: ScriptedRequest) => Reply | Promise<Reply>);

export interface ScriptedModel {
  /** A gateway's `url`, on loopback. It ends in /v1. */
  url: string;
  requests: ScriptedRequest[];
  close(): Promise<void>;
}

const FORMATS = new Map<string | undefined, Format>([
  ["/v1/responses", responses],
  ["/v1/messages", messages],
  ["/v1/chat/completions", chat],
]);

export async function startScriptedModel(script: Script): Promise<ScriptedModel> {
  const requests: ScriptedRequest[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", url: path = "", headers } = incoming;
    const format = FORMATS.get(path.split("?")[0]);
    const bytes = await buffer(incoming);
    const body = JSON.parse(bytes.toString() || "{}") as RequestBody;
    const request = { method, path, headers, bytes, body, index: requests.length, turn: format?.turnOf(body) ?? 0 };
    requests.push(request);

    const reply = Array.isArray(script) ? (script[request.turn] ?? script.at(-1)) : await script(request);
    if (reply && "raw" in reply) return reply.raw(response);
    if (reply && "status" in reply) return sendJson(response, reply);
    if (!reply || !format) return sendJson(response, { status: 404 });

    const id = `call_${request.turn}`;
    if ("text" in reply) return say(reply.text, format, body, response);
    const call = "shell" in reply ? format.shellCall(reply.shell, body) : { name: reply.tool, input: reply.input };
    return say({ id, ...call }, format, body, response);
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      sendJson(response, { status: 400, body: { error: { message: messageOf(error) } } });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function sendJson(response: ServerResponse, { status, body, headers }: Extract<Reply, { status: number }>): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body ?? { error: { type: "scripted", message: `Scripted status ${status}` } }));
}

function say(said: Said, format: Format, { model = "scripted", stream }: RequestBody, response: ServerResponse): void {
  if (!stream) return sendJson(response, { status: 200, body: format.whole(said, model) });
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of format.events(said, model)) {
    if (event === "[DONE]") response.write(`data: ${event}\n\n`);
    else response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}
