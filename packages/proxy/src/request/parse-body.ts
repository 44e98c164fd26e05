import { isUtf8 } from "node:buffer";
import { messageOf, MODEL_NAME, parseStrictJson } from "@sealane/records";
import { isObject, type JsonObject } from "../json.ts";
import { Refusal } from "./refusal.ts";

const MAX_DEPTH = 256;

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
  if (!isUtf8(bytes)) throw new Refusal(400, "the body is not JSON in UTF-8");
  let body: unknown;
  try {
    body = parseStrictJson(bytes.toString(), MAX_DEPTH);
  } catch (error) {
    throw new Refusal(400, `the body ${messageOf(error)}`);
  }
  if (!isObject(body) || typeof body.model !== "string" || !MODEL_NAME.test(body.model)) {
    throw new Refusal(400, "the body does not name one model");
  }
  const rival = Object.keys(body).find(
    (key) => key !== "model" && (foldCase(key) === "model" || REROUTING_FIELDS.has(foldCase(key))),
  );
  if (rival) throw new Refusal(400, `the model is ambiguous: the body also has "${rival}"`);
  return { body, model: body.model };
}
