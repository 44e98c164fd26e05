import { SealaneError } from "../error.ts";
import type { GatewayKind } from "./gateway-kinds.ts";

const ROUTE_ENDING = /\/(responses|chat\/completions|messages)$/;
const VERSION_SEGMENT = /\/v\d[^/]*(\/|$)/;

/** Takes a host as `URL` spells it. */
export function isLoopbackHost(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);
}

/** What is wrong with a gateway's URL. It never quotes the URL, which may hold a secret. */
export function urlFault(written: string, kind: GatewayKind, allowHttp = false): string | undefined {
  const text = written.trim();
  const authority = /^https?:\/\/([^/?#\\]+)/i.exec(text)?.[1];
  if (!authority) return "must start with http:// or https:// and a host";
  if (authority.includes("@")) return "must hold no user name or password";
  // `URL` forgets an empty query or fragment, so the text is read.
  if (/[?#]/.test(text)) return "must have no query and no fragment";
  if (/[\s\\]/.test(text) || /:0*$/.test(authority) || !URL.canParse(text))
    return "must have a valid host, port and path";

  const { protocol, hostname } = new URL(text);
  if (isLoopbackHost(hostname)) return undefined;
  if (kind === "omniroute") return "must be on loopback: 127.0.0.1, localhost or [::1]";
  if (protocol === "https:" || allowHttp) return undefined;
  return 'would carry the key and your code to another machine unencrypted. Use https://, or set "allow_http": true';
}

/** The base to which `/responses`, `/messages` and `/chat/completions` are appended. */
export function canonicalUrl(written: string, kind: GatewayKind): string {
  const url = new URL(written.trim());
  if (kind === "omniroute" && url.hostname === "localhost") url.hostname = "127.0.0.1";
  const path = url.pathname.replace(/\/{2,}/g, "/").replace(/\/$/, "");
  if (ROUTE_ENDING.test(path)) return url.origin + path.replace(ROUTE_ENDING, "");
  // OpenAI's clients take a base with its version, as in /v1beta/openai. Anthropic's take one without.
  const hasVersion = kind === "openai" ? VERSION_SEGMENT.test(path) : path.endsWith("/v1");
  return url.origin + path + (hasVersion ? "" : "/v1");
}

export function omnirouteEndpoint(written = "http://127.0.0.1:21128/v1"): string {
  const fault = urlFault(written, "omniroute");
  if (!fault) return canonicalUrl(written, "omniroute");
  throw new SealaneError("invalid_usage", `OmniRoute's endpoint (--omniroute-base-url, OMNIROUTE_BASE_URL) ${fault}.`);
}
