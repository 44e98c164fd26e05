import { StringDecoder } from "node:string_decoder";
import { type Api, MIB } from "@sealane/records";
import { createParser } from "eventsource-parser";
import { fieldsOf, type JsonObject, parseFields } from "../json.ts";
import { type Tokens, tokensOf } from "./usage.ts";

/** One event of a stream, or the whole of any other reply. */
const MESSAGE_BYTES = 32 * MIB;

const FINAL_EVENTS = new Set(["response.completed", "response.incomplete", "response.failed", "message_stop"]);

/** Reads a reply as it passes, and keeps only its usage, its error and whether it finished. */
export class Meter {
  isFinished = false;
  /** The first error that the reply reported, as an object or as text. */
  error: unknown;
  events = 0;
  readonly #api: Api;
  readonly #decoder = new StringDecoder();
  readonly #parser: ReturnType<typeof createParser> | undefined;
  #usage: JsonObject = {};
  #unparsedBytes = 0;
  #text = "";

  constructor(api: Api, isStream: boolean) {
    this.#api = api;
    if (isStream) this.#parser = createParser({ onEvent: ({ event, data }) => this.#readEvent(data, event) });
  }

  get tokens(): Tokens {
    return tokensOf(this.#usage, this.#api);
  }

  /** The whole of a reply that is not a stream. */
  get text(): string {
    return this.#text;
  }

  push(chunk: Buffer): void {
    this.#unparsedBytes += chunk.length;
    if (this.#unparsedBytes > MESSAGE_BYTES) throw new Error(`a message is larger than ${MESSAGE_BYTES / MIB} MiB`);
    const text = this.#decoder.write(chunk);
    if (this.#parser) this.#parser.feed(text);
    else this.#text += text;
  }

  end(): void {
    // Some gateways leave out the blank line after their last event.
    if (this.#parser) return this.#parser.feed("\n\n");
    this.#read(parseFields(this.#text));
    this.isFinished = true;
  }

  #readEvent(data: string, name: string | undefined): void {
    this.events++;
    this.#unparsedBytes = 0;
    const event = parseFields(data);
    const type = typeof event.type === "string" ? event.type : (name ?? "");
    if (type === "error") this.error ??= event.error ?? data;
    if (type === "response.failed") this.error ??= fieldsOf(event.response).error ?? "the response failed";
    // The output count of this event is a placeholder, which message_delta replaces.
    if (type === "message_start") this.#usage = { ...fieldsOf(fieldsOf(event.message).usage), output_tokens: null };
    this.#read(fieldsOf(event.response ?? event));
    const hasFinishReason =
      Array.isArray(event.choices) && event.choices.some((choice) => fieldsOf(choice).finish_reason);
    this.isFinished ||= this.#api === "chat" ? data === "[DONE]" || hasFinishReason : FINAL_EVENTS.has(type);
  }

  // Counts are running totals, so a later one replaces an earlier one.
  #read({ usage, error }: JsonObject): void {
    if (error) this.error ??= error;
    const counts = Object.entries(fieldsOf(usage)).filter(
      ([key, value]) => /_tokens(_details)?$/.test(key) && value !== null,
    );
    if (counts.length > 0) this.#usage = { ...this.#usage, ...Object.fromEntries(counts) };
  }
}
