import { resolve } from "node:path";
import { unescape } from "node:querystring";
import { fileURLToPath } from "node:url";
import { SealaneError } from "@sealane/records";

export interface Address {
  /** What git is given. It may hold credentials. */
  url: string;
  /** What records, the ledger and messages are given. */
  shown: string;
  isLocal: boolean;
}

// A token may stand where the user's name does.
const SHORTEST_TOKEN = 12;
const WEB = /^https?:\/\/[^/-]/i;
const SSH = /^(ssh|git\+ssh):\/\/(?!-)([^/]*@)?[^/@-][^/@]*\//i;
// As git reads it: a colon before any slash. `helper::address` would run a program.
const SCP_LIKE = /^(?!-)([^/:@]+@)?(\[[^/\]-][^/\]]*\]|[^/:@[-][^/:@]*):(?![:-]|\/\/)/;

/** Takes a path, which is relative to `folder`, or an HTTP(S) or SSH address. Nothing else reaches git. */
export function parseAddress(text: string, folder: string): Address {
  if (!/\p{Cc}/u.test(text)) {
    if ((WEB.test(text) || SSH.test(text)) && URL.canParse(text)) {
      const { protocol, host, pathname } = new URL(text);
      return { url: text, shown: `${protocol}//${host}${pathname}`, isLocal: false };
    }
    if (SCP_LIKE.test(text)) return { url: text, shown: text, isLocal: false };
    if (text.startsWith("file:///")) return parseAddress(fileURLToPath(text), folder);
    if (/^(?!-)[^:]+(\/|$)|^\//.test(text)) {
      const path = resolve(folder, text);
      return { url: path, shown: path, isLocal: true };
    }
  }
  throw new SealaneError("invalid_usage", "--push: the remote's address must be a path, or an HTTPS or SSH address.");
}

/** For git's and the server's messages, which can quote this address or the one that the operator's config made of it. */
export function scrub(text: string, { url }: Address): string {
  const [, username = "", password = ""] = /^https?:\/\/([^/:]*)(?::([^/]*))?@/i.exec(url) ?? [];
  const secrets = [password, username.length >= SHORTEST_TOKEN ? username : ""].filter(Boolean);
  const withoutCredentials = text.replace(/:\/\/\S*@/g, "://").replace(/(:\/\/[^\s?]*)\?[^\s']*/g, "$1");
  return secrets
    .flatMap((secret) => [secret, unescape(secret)])
    .reduce((rest, form) => rest.replaceAll(form, "***"), withoutCredentials);
}
