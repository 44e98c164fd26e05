import type { Api, Policy } from "@sealane/records";
import { INSIDE, type Task } from "@sealane/workspace";
import { GATEWAY_ORIGIN } from "../agents/adapter.ts";

const MAX_ADVICE_TOKENS = 8192;

const asMessages = "messages: [{ role: 'user', content: question }]";

// JavaScript, for the program below.
const DIALECTS: Record<Api, { request: string; advice: string }> = {
  responses: {
    request: "store: false, input: [{ role: 'user', content: question }]",
    advice:
      "reply.output.filter((item) => item.type === 'message').flatMap((item) => item.content).map((part) => part.text).join('')",
  },
  messages: {
    request: `max_tokens: ${MAX_ADVICE_TOKENS}, ${asMessages}`,
    advice: "reply.content.map((part) => part.text).join('')",
  },
  chat: { request: asMessages, advice: "reply.choices[0].message.content" },
};

/** The `advise` command, which puts one question to the advisor through the proxy. */
export function adviseCommand({ advisor, routes: [route] }: Policy): Task["files"] {
  if (!advisor || !route) return undefined;
  const { request, advice } = DIALECTS[route.api];
  const content = `#!${INSIDE.node}
const { fstatSync, readFileSync } = require("node:fs");
const { text } = require("node:stream/consumers");
const fail = (message) => { console.error("advise: " + message); process.exit(1); };

// An agent's shell may hold a terminal or a socket open on stdin, which would never end.
const words = process.argv.slice(2).join(" ");
const isRedirected = fstatSync(0).isFIFO() || fstatSync(0).isFile();
const question = [words, isRedirected || !words ? readFileSync(0, "utf8") : ""].filter(Boolean).join("\\n\\n");
if (!question.trim()) fail("give a question, as arguments or on stdin");

const headers = { "content-type": "application/json"${route.api === "messages" ? ', "anthropic-version": "2023-06-01"' : ""} };
require("node:http")
  .request(${JSON.stringify(GATEWAY_ORIGIN + route.path)}, { method: "POST", headers }, async (response) => {
    const body = await text(response);
    if (response.statusCode !== 200) fail("status " + response.statusCode + ": " + body);
    const reply = JSON.parse(body);
    console.log(${advice});
  })
  .on("error", (error) => fail(error.message))
  .end(JSON.stringify({ model: ${JSON.stringify(advisor)}, stream: false, ${request} }));
`;
  return { [`${INSIDE.bin}/advise`]: { content, executable: true } };
}
