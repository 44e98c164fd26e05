import { sign, verify } from "node:crypto";
import { type PublicKey, type SigningKey, toPem } from "./keys.ts";

// Only one spelling of a signature fits, so that no byte of a signed text is free to change.
const ENDING = /^(.*,"key":"([A-Za-z0-9+/]{59}=)"),"sig":"([A-Za-z0-9+/]{85}[AQgw]==)"\}$/s;

/** One line of JSON whose last two members are the signer's key, and a signature over the line less that signature. */
export function signJson(value: object, key: SigningKey): string {
  const unsigned = JSON.stringify({ ...value, key: key.public });
  return `${unsigned.slice(0, -1)},"sig":"${sign(null, Buffer.from(unsigned), key.secret).toString("base64")}"}`;
}

/** The key that signed these bytes, if their signature holds. Whether to trust that key is the caller's business. */
export function signerOf(signed: Buffer): PublicKey | undefined {
  const [, start, key, signature] = ENDING.exec(signed.toString("latin1")) ?? [];
  if (!key || !signature) return undefined;
  try {
    return verify(null, Buffer.from(`${start}}`, "latin1"), toPem(key), Buffer.from(signature, "base64"))
      ? key
      : undefined;
  } catch {
    return undefined;
  }
}
