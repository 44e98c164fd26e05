import { jsonOrNothing } from "@sealane/records";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lets untrusted JSON be read field by field: whatever is not an object has no fields. */
export function fieldsOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function parseFields(text: string): JsonObject {
  return fieldsOf(jsonOrNothing(text));
}
