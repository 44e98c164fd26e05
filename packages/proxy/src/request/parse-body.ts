import { MODEL_NAME } from "@sealane/records";
import { isObject, type JsonObject } from "../json.ts";
import { Refusal } from "./refusal.ts";

const MAX_DEPTH = 256;
const [QUOTE, BACKSLASH, COLON] = [0x22, 0x5c, 0x3a];

// Fields with which routers pick another model or address, or splice more fields in.
const REROUTING_FIELDS = new Set([
  "models",
  "model_list",
  "fallbacks",
  "context_window_fallbacks",
  "content_policy_fallbacks",
  "deployment_id",
  "preset",
  "api_base",
  "base_url",
  "custom_llm_provider",
  "user_config",
  "extra_body",
  "extra_headers",
  "headers",
]);

/** Some parsers, Go's among them, match a field's name in any letter case. */
export function foldCase(name: string): string {
  return name.toUpperCase().toLowerCase();
}

/** Accepts only a body that every JSON parser reads in the same way, and that names one model. */
export function parseBody(bytes: Buffer): { body: JsonObject; model: string } {
  const writtenKeys = countWrittenKeys(bytes);
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
  } catch {
    throw new Refusal(400, "the body is not JSON in UTF-8");
  }
  if (countKeys(body) !== writtenKeys) throw new Refusal(400, "the body is ambiguous: an object has a key twice");
  if (!isObject(body) || typeof body.model !== "string" || !MODEL_NAME.test(body.model)) {
    throw new Refusal(400, "the body does not name one model");
  }
  const rival = Object.keys(body).find(
    (key) => key !== "model" && (foldCase(key) === "model" || REROUTING_FIELDS.has(foldCase(key))),
  );
  if (rival) throw new Refusal(400, `the model is ambiguous: the body also has "${rival}"`);
  return { body, model: body.model };
}

// In valid JSON, each colon outside a string follows one key.
function countWrittenKeys(bytes: Buffer): number {
  let [keys, depth] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === COLON) keys++;
    else if (byte === 0x5b || byte === 0x7b) depth++;
    else if (byte === 0x5d || byte === 0x7d) depth--;
    if (depth > MAX_DEPTH) throw new Refusal(400, `the body nests deeper than ${MAX_DEPTH}`);
  }
  return keys;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value);
  return children.reduce((sum: number, child) => sum + countKeys(child), Array.isArray(value) ? 0 : children.length);
}
