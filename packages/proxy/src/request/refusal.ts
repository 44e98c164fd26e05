import type { ServerResponse } from "node:http";

/** Why the proxy will not pass a request on. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, reason: string) {
    super(reason);
    this.status = status;
  }
}

/** Answers in a shape that the clients of all three formats show to their user. */
export function sendError(response: ServerResponse, status: number, reason: string): void {
  const body = JSON.stringify({
    type: "error",
    error: { type: "sealane_proxy", message: `Sealane's proxy: ${reason}` },
  });
  response.writeHead(status, {
    "content-type": "application/json",
    "content-length": Buffer.byteLength(body),
    ...(status < 500 && { "x-should-retry": "false" }),
  });
  response.end(body);
}
