import { type Api, clip } from "@sealane/records";
import { fieldsOf, isObject, type JsonObject } from "../json.ts";
import { foldCase } from "./parse-body.ts";

// Providers keep adding hosted tools, so those that stay off the web are listed and all others are refused.
const OFFLINE_TOOL =
  /^(function|custom|namespace|local_shell|apply_patch|tool_search|tool_search_tool_\w+|computer(_use_preview)?|(bash|computer|memory|text_editor)_\d+)$/;

// `prompt` names a stored prompt, which may bring tools. `background` runs on where the proxy cannot meter it.
const HOSTED_FEATURE =
  /^(mcp_servers|plugins|container|prompt|background|\w*web_search\w*|search_parameters|enable_search|data_sources)$/;

const SEARCHING_MODEL = /:online\b|-search-(preview|api)|deep-research/i;

// What the model or the user wrote, which the provider does not act on. A tool may well have a parameter named url.
const DATA_FIELDS = new Set(["parameters", "input_schema", "output_schema", "input_examples", "schema", "arguments"]);

/** Says how a request would have the provider reach the web for the agent, if it would. */
export function findWebAccess(body: JsonObject, model: string, api: Api): string | undefined {
  if (SEARCHING_MODEL.test(model)) return `model "${model}" searches the web`;
  for (const [key, value] of Object.entries(body)) {
    const name = foldCase(key);
    if (name === "metadata" || name === "client_metadata" || isOff(value)) continue;
    const found = HOSTED_FEATURE.test(name) ? `"${clip(key, 80)}" is a hosted feature` : inField(name, value, api);
    if (found) return found;
  }
  return undefined;
}

function isOff(value: unknown): boolean {
  return value === null || value === false || (Array.isArray(value) && value.length === 0);
}

function inField(name: string, value: unknown, api: Api): string | undefined {
  if (typeof value === "string" && name === "tools") return hostedTool({ type: value });
  if (typeof value === "string")
    return isFetched(name, value) ? `"${clip(name, 80)}" has the provider fetch a URL` : undefined;
  if (typeof value !== "object" || value === null) return undefined;
  if (Array.isArray(value)) return firstOf(value, (item) => inField(name, item, api));
  const object = value as JsonObject;
  const hosted = name === "tools" || name === "additional_tools" ? hostedTool(object) : undefined;
  return (
    hosted ??
    firstOf(Object.entries(object), ([key, child]) => {
      const isData = DATA_FIELDS.has(key) || (api === "messages" && key === "input" && name === "content");
      return isData ? undefined : inField(foldCase(key), child, api);
    })
  );
}

function isFetched(name: string, value: string): boolean {
  if (name.endsWith("url") || name.endsWith("uri")) return !value.startsWith("data:");
  // Routers take a URL in these too.
  return (name === "file_data" || name === "file_id") && /^(?!data:)[^:]*:/.test(value);
}

function hostedTool(tool: JsonObject): string | undefined {
  const types = Object.entries(tool).filter(([key, type]) => foldCase(key) === "type" && type !== null);
  // Anthropic's client tools have no type. Nor have Google's hosted ones, which routers pass on, but those have no schema.
  if (types.length === 0)
    return isObject(tool.input_schema) ? undefined : "a tool has neither a type nor an input_schema";
  return firstOf(types, ([, type]) => {
    const isLocalShell = type === "shell" && fieldsOf(tool.environment).type === "local";
    if (isLocalShell || (typeof type === "string" && OFFLINE_TOOL.test(type))) return undefined;
    return `tool ${clip(JSON.stringify(type), 80)} runs at the provider, where it may reach the web`;
  });
}

function firstOf<Item>(items: Item[], find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}
