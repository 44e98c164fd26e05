import type { IncomingHttpHeaders } from "node:http";
import { clip, errnoOf, type FailureClass, messageOf } from "@sealane/records";
import type { GatewayFailure } from "../interface.ts";
import { fieldsOf } from "../json.ts";

const MESSAGE_LENGTH = 500;

// These come under statuses that mean something else: no credit is a 429 at OpenAI and a 400 at Anthropic.
const WHATEVER_THE_STATUS: [RegExp, FailureClass][] = [
  [
    /insufficient[_ ](quota|credit|funds|balance)|credit balance|billing_(error|hard_limit)|usage[_ ]limit|out of credits|budget_exceeded/i,
    "out_of_credits",
  ],
  [/context[_ ](length|window|limit)|prompt is too long|request_too_large/i, "context_length"],
];

// An error inside a 200 reply has no status of its own.
const BY_WORDING: [RegExp, FailureClass][] = [
  [/rate[_ ]?limit|too many requests/i, "rate_limited"],
  [/overloaded|server_error|api_error|slow_down|unavailable/i, "overloaded"],
  [/authentication|invalid_api_key|unauthorized/i, "auth"],
  [/timeout|timed out/i, "timeout"],
];

/** Classes an error that the gateway reported, by status or inside a reply. */
export function reportedFailure(status: number, error: unknown, headers: IncomingHttpHeaders): GatewayFailure {
  const fields = fieldsOf(error);
  const [code, type, message] = [fields.code, fields.type, fields.message ?? error].map(textOf);
  const text = clip(`${code} ${type} ${message}`, 10_000);
  const worded = (table: [RegExp, FailureClass][]): FailureClass | undefined =>
    table.find(([pattern]) => pattern.test(text))?.[1];
  const byStatus =
    status < 300 ? (classOfStatus(Number(code), text) ?? worded(BY_WORDING)) : classOfStatus(status, text);
  const retryAfterMs = retryAfterOf(headers);
  return {
    class: worded(WHATEVER_THE_STATUS) ?? byStatus ?? "other",
    status,
    message: clip((message || text).trim() || `status ${status}`, MESSAGE_LENGTH),
    ...(retryAfterMs !== undefined && { retryAfterMs }),
  };
}

/** Classes a connection that could not be made, or that broke. */
export function brokenConnection(error: unknown, status: number | null): GatewayFailure {
  const code = errnoOf(error);
  const message = clip(messageOf(error) || "the connection failed", MESSAGE_LENGTH);
  // Trying again does not mend a certificate.
  if (/CERT|SIGNATURE|ISSUER/.test(code ?? "")) {
    return { class: "other", status, message: `${message}. To trust your own CA, set NODE_EXTRA_CA_CERTS` };
  }
  return { class: code === "ETIMEDOUT" ? "timeout" : "network", status, message };
}

function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

function classOfStatus(status: number, text: string): FailureClass | undefined {
  // `auth` stops every job on the gateway, which a refusal of one model or one prompt must not.
  if (status === 403)
    return /model_not_found|access to (the )?model|moderation|flagged|content.(policy|filter)/i.test(text)
      ? "other"
      : "auth";
  if (status === 401) return "auth";
  if (status === 402) return "out_of_credits";
  if (status === 408 || status === 504) return "timeout";
  if (status === 413) return "context_length";
  if (status === 429) return "rate_limited";
  return status >= 500 && status < 600 && status !== 501 ? "overloaded" : undefined;
}

function retryAfterOf(headers: IncomingHttpHeaders): number | undefined {
  const written = headers["retry-after"] || undefined;
  const untilDate = Math.max(0, Date.parse(written ?? "") - Date.now());
  const wait = [Number(headers["retry-after-ms"] || undefined), Number(written) * 1000, untilDate].find(
    Number.isFinite,
  );
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}
