import { SHORTEST_SECRET } from "@sealane/proxy";

/** The ways in which programs commonly write a secret: as it is, in a URL, in JSON, and in base64. */
export function formsOf(secret: string): string[] {
  const value = secret.trim();
  if (value.length < SHORTEST_SECRET) return [];
  const escaped = [encodeURIComponent(value), JSON.stringify(value).slice(1, -1)];
  return [...new Set([value, ...escaped, ...[0, 1, 2].map((offset) => inBase64(value, offset))])];
}

// In "user:secret" the secret may start anywhere in a group of three bytes. These characters depend on it alone.
function inBase64(value: string, offset: number): string {
  const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(value)]);
  return bytes.toString("base64").slice(Math.ceil((offset * 8) / 6), Math.floor((bytes.length * 8) / 6));
}
