import { type Format, type Said, SCRIPTED_USAGE } from "./format.ts";

const { input, cached, output } = SCRIPTED_USAGE;

const usage = {
  prompt_tokens: input,
  prompt_tokens_details: { cached_tokens: cached },
  completion_tokens: output,
  total_tokens: input + output,
};

const finishReasonOf = (said: Said): string => (typeof said === "string" ? "stop" : "tool_calls");

function messageOf(said: Said): object {
  if (typeof said === "string") return { role: "assistant", content: said };
  const called = { name: said.name, arguments: JSON.stringify(said.input) };
  return {
    role: "assistant",
    content: null,
    tool_calls: [{ index: 0, id: said.id, type: "function", function: called }],
  };
}

export const chat: Format = {
  turnOf: (body) => (body.messages ?? []).filter(({ role }) => role === "tool").length,
  shellCall: (command) => ({ name: "bash", input: { command, description: "Scripted step" } }),
  whole(said, model) {
    const choices = [{ index: 0, message: messageOf(said), finish_reason: finishReasonOf(said) }];
    return { id: "chatcmpl-scripted", object: "chat.completion", created: 0, model, choices, usage };
  },
  events(said, model) {
    const head = { id: "chatcmpl-scripted", object: "chat.completion.chunk", created: 0, model };
    return [
      { ...head, choices: [{ index: 0, delta: messageOf(said), finish_reason: null }] },
      { ...head, choices: [{ index: 0, delta: {}, finish_reason: finishReasonOf(said) }] },
      { ...head, choices: [], usage },
      "[DONE]",
    ];
  },
};
