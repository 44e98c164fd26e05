import { hash } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** The name of an object: `sha256:` and 64 hex digits. */
export type Digest = `sha256:${string}`;

export const DIGEST_PATTERN = /^sha256:[0-9a-f]{64}$/;

export function isDigest(value: unknown): value is Digest {
  return typeof value === "string" && DIGEST_PATTERN.test(value);
}

export function digestOf(content: string | Uint8Array): Digest {
  return `sha256:${hash("sha256", content)}`;
}

export function hexOf(digest: Digest): string {
  return digest.slice("sha256:".length);
}

/** JSON with sorted keys and no spaces, so that equal values have equal digests. */
export function canonicalJson(value: object): string {
  return stringify(value);
}

export function digestOfJson(value: object): Digest {
  return digestOf(canonicalJson(value));
}
