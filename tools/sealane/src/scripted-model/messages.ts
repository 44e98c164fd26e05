import { type Format, type Said, SCRIPTED_USAGE } from "./format.ts";

const { input, cached, output } = SCRIPTED_USAGE;

const usage = {
  input_tokens: input - cached,
  cache_read_input_tokens: cached,
  cache_creation_input_tokens: 0,
  output_tokens: output,
};

const HEAD = { id: "msg_scripted", type: "message", role: "assistant", stop_sequence: null };

const stopReasonOf = (said: Said): string => (typeof said === "string" ? "end_turn" : "tool_use");

const blockOf = (said: Said): object =>
  typeof said === "string" ? { type: "text", text: said } : { type: "tool_use", ...said };

export const messages: Format = {
  turnOf: (body) =>
    (body.messages ?? [])
      .flatMap(({ content }) => (Array.isArray(content) ? content : []))
      .filter(({ type }) => type === "tool_result").length,
  shellCall: (command) => ({ name: "Bash", input: { command } }),
  whole: (said, model) => ({ ...HEAD, model, content: [blockOf(said)], stop_reason: stopReasonOf(said), usage }),
  events(said, model) {
    const [opening, delta] =
      typeof said === "string"
        ? [blockOf(""), { type: "text_delta", text: said }]
        : [blockOf({ ...said, input: {} }), { type: "input_json_delta", partial_json: JSON.stringify(said.input) }];
    // Claude Code merges replies that share an id.
    const id = `msg_${typeof said === "string" ? "scripted" : said.id}`;
    const message = { ...HEAD, id, model, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: opening },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: stopReasonOf(said) }, usage: { output_tokens: output } },
      { type: "message_stop" },
    ];
  },
};
