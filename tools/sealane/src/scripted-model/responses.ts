import { type Format, type RequestBody, type Said, SCRIPTED_USAGE } from "./format.ts";

const { input, cached, output } = SCRIPTED_USAGE;

const usage = {
  input_tokens: input,
  input_tokens_details: { cached_tokens: cached },
  output_tokens: output,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: input + output,
};

const typesIn = (body: RequestBody): string[] =>
  Array.isArray(body.input) ? body.input.map(({ type = "" }) => type) : [];

function itemOf(said: Said): object {
  if (typeof said === "string") {
    const content = [{ type: "output_text", text: said, annotations: [] }];
    return { type: "message", id: "msg_scripted", role: "assistant", status: "completed", content };
  }
  const call = { id: `item_${said.id}`, call_id: said.id, name: said.name, status: "completed" };
  return typeof said.input === "string"
    ? { type: "custom_tool_call", ...call, input: said.input }
    : { type: "function_call", ...call, arguments: JSON.stringify(said.input) };
}

function whole(said: Said, model: string): object {
  return { id: "resp_scripted", object: "response", status: "completed", model, output: [itemOf(said)], usage };
}

export const responses: Format = {
  turnOf: (body) => typesIn(body).filter((type) => type.endsWith("_call_output")).length,
  shellCall(cmd, body) {
    const call = { cmd, yield_time_ms: 30_000 };
    // In Codex's code mode the one tool takes JavaScript, which calls the others.
    return typesIn(body).includes("additional_tools")
      ? { name: "exec", input: `text(await tools.exec_command(${JSON.stringify(call)}))` }
      : { name: "exec_command", input: call };
  },
  whole,
  events: (said, model) => [
    { type: "response.created", response: { id: "resp_scripted", status: "in_progress", model, output: [] } },
    { type: "response.output_item.done", output_index: 0, item: itemOf(said) },
    { type: "response.completed", response: whole(said, model) },
  ],
};
