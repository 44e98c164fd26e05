import { type Gateway, messageOf, MIB, SealaneError } from "@sealane/records";
import { blankText } from "./blanker.ts";
import { fieldsOf, parseFields } from "./json.ts";
import { openClient, replyTo } from "./network/client.ts";
import { keyHeader } from "./policy/routes.ts";
import { decoded } from "./reply/decode.ts";
import { keyFormsOf } from "./reply/key-forms.ts";

const TIMEOUT_MS = 30_000;
const LIST_BYTES = 16 * MIB;

export interface ModelList {
  /** The provider of each listed model, each once. Null stands for a model that names none. */
  providers: (string | null)[];
  /** Why there is no whole list to go by. */
  fault?: string;
}

/** Asks a gateway which providers it serves. Throws if it cannot answer now. */
export async function fetchModelList(gateway: Gateway, key: string | undefined, stop: AbortSignal): Promise<ModelList> {
  const { status, text } = await download(gateway, key, AbortSignal.any([stop, AbortSignal.timeout(TIMEOUT_MS)])).catch(
    (error: unknown) => ({ status: 0, text: messageOf(error) }),
  );
  if (status === 0 || status === 429 || (status >= 500 && status !== 501)) {
    throw new SealaneError(
      "gateway_unreachable",
      `Gateway "${gateway.name}" gave no model list (${status || text}). Check that it runs, then run again.`,
    );
  }
  if (status !== 200) return { providers: [], fault: `it answers the request for one with status ${status}` };
  const { data, has_more } = parseFields(blankText(text, keyFormsOf(key).always));
  if (!Array.isArray(data) || data.length === 0) return { providers: [], fault: "its answer lists no model" };
  if (has_more) return { providers: [], fault: "its list goes on for more pages" };
  return { providers: [...new Set(data.map((model) => providerOf(model, gateway)))] };
}

async function download(
  { url, kind }: Gateway,
  key: string | undefined,
  signal: AbortSignal,
): Promise<{ status: number; text: string }> {
  const isAnthropic = kind === "anthropic";
  const headers = {
    ...(isAnthropic && { "anthropic-version": "2023-06-01" }),
    ...Object.fromEntries(key ? [keyHeader(isAnthropic ? "messages" : "chat", key)] : []),
  };
  const client = await openClient(new URL(url), TIMEOUT_MS);
  try {
    const reply = await replyTo(
      client.request(`${url}/models${isAnthropic ? "?limit=1000" : ""}`, { headers, signal }).end(),
    );
    let text = "";
    for await (const part of decoded(reply).setEncoding("utf8")) {
      text += part;
      if (text.length > LIST_BYTES) throw new Error(`it is larger than ${LIST_BYTES / MIB} MiB`);
    }
    return { status: reply.statusCode ?? 0, text };
  } finally {
    client.close();
  }
}

function providerOf(model: unknown, { kind }: Gateway): string | null {
  const { owned_by, id, type } = fieldsOf(model);
  if (typeof owned_by === "string" && owned_by) return owned_by;
  if (typeof id !== "string") return null;
  const prefix = /^([^/]+)\//.exec(id)?.[1];
  // Anthropic's own list has no field for the owner.
  return prefix ?? (kind === "anthropic" && type === "model" && id.startsWith("claude-") ? "anthropic" : null);
}
