import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errnoOf, SealaneError } from "@sealane/records";
import { makeDurable, makeDurableFolder } from "../files.ts";
import { configHome, namedKeyFile } from "../homes.ts";
import { withLock } from "../lock.ts";

/** An Ed25519 public key, as the one line of base64 inside its PEM file. */
export type PublicKey = string;

export interface SigningKey {
  secret: KeyObject;
  public: PublicKey;
}

const PUBLIC_KEYS = /MCowBQYDK2VwAyEA[A-Za-z0-9+/]{43}=/g;
const LOCK_WAIT_MS = 60_000;

/** The operator's key: from a variable, a named file or the default file. Undefined if there is none yet. */
export function findSigningKey(): SigningKey | undefined {
  const [text, file] = [process.env.SEALANE_SIGNING_KEY, namedKeyFile()];
  if (text !== undefined && file) {
    throw new SealaneError("invalid_usage", "Set SEALANE_SIGNING_KEY or SEALANE_SIGNING_KEY_FILE, not both.");
  }
  // An empty variable is how CI hands over a secret that is not set. A new key in its place would go unnoticed.
  if (text !== undefined) return parseSigningKey(text, "SEALANE_SIGNING_KEY");
  const path = file ?? defaultKeyFile();
  return file || existsSync(path) ? parseSigningKey(readKeyFile(path), path) : undefined;
}

/** The operator's key, made on first use. */
export async function ensureSigningKey(): Promise<SigningKey> {
  return findSigningKey() ?? createSigningKey();
}

/** The keys that `--key` names, each a file of public keys or a key itself. With none, the operator's own. */
export function trustedKeys(named: readonly string[] = []): PublicKey[] {
  if (named.length === 0) return [findSigningKey()?.public].filter((key) => key !== undefined);
  return named.flatMap((each) => {
    const keys = each.match(PUBLIC_KEYS) ?? readKeyFile(each).match(PUBLIC_KEYS);
    if (keys) return keys;
    throw new SealaneError("invalid_usage", `--key: ${each} holds no Ed25519 public key. \`receipt key\` prints one.`);
  });
}

export function toPem(key: PublicKey): string {
  return `-----BEGIN PUBLIC KEY-----\n${key}\n-----END PUBLIC KEY-----\n`;
}

function defaultKeyFile(): string {
  return join(configHome(), "signing-key.pem");
}

function readKeyFile(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    // The "path" may be a private key, given in the wrong place.
    const name = /PRIVATE KEY|MC4CAQAw/.test(path) ? "a private key was given as its name" : path;
    throw new SealaneError("invalid_usage", `Cannot read the key file (${errnoOf(error)}): ${name}.`);
  }
}

function parseSigningKey(text: string, source: string): SigningKey {
  // Secret stores fold line breaks into spaces or into "\n".
  const key = Buffer.from(text.replace(/-----[A-Z ]+-----|\\n/g, ""), "base64");
  try {
    const secret = createPrivateKey({ key, format: "der", type: "pkcs8" });
    const spki = createPublicKey(secret).export({ format: "der", type: "spki" });
    if (secret.asymmetricKeyType === "ed25519") return { secret, public: spki.toString("base64") };
  } catch {
    // OpenSSL's own message helps nobody.
  }
  throw new SealaneError(
    "invalid_usage",
    `${source} is not an unencrypted Ed25519 private key in PEM. Make one with \`openssl genpkey -algorithm ed25519\`.`,
  );
}

async function createSigningKey(): Promise<SigningKey> {
  const path = defaultKeyFile();
  await makeDurableFolder(configHome());
  return withLock(`${path}.lock`, { timeoutMs: LOCK_WAIT_MS }, async () => {
    if (!existsSync(path)) {
      const pem = generateKeyPairSync("ed25519").privateKey.export({ format: "pem", type: "pkcs8" });
      writeFileSync(`${path}.next`, pem, { mode: 0o600 });
      await makeDurable([`${path}.next`]);
      renameSync(`${path}.next`, path);
    }
    await makeDurable([configHome()]);
    return parseSigningKey(readKeyFile(path), path);
  });
}
