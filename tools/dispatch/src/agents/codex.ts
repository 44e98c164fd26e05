import { type Adapter, GATEWAY_ORIGIN, NOTES_FILE, RETRIES_IN_SESSION, textAt } from "./adapter.ts";

const FLAGS = [
  "--json",
  "--ephemeral",
  "--ignore-user-config",
  "--ignore-rules",
  // Its own sandbox would only stand inside this one, and without a choice it makes the repository read-only.
  "--dangerously-bypass-approvals-and-sandbox",
  "--disable=plugins",
  "--disable=unbounded_connection_retries",
];

const SETTINGS = [
  "analytics.enabled=false",
  "web_search=disabled",
  // A login shell would reset PATH in many images, and so lose the toolchain.
  "allow_login_shell=false",
  "model_provider=sealane",
  "model_providers.sealane.name=sealane",
  `model_providers.sealane.base_url=${GATEWAY_ORIGIN}/v1`,
  "model_providers.sealane.wire_api=responses",
  "model_providers.sealane.request_max_retries=0",
  `model_providers.sealane.stream_max_retries=${RETRIES_IN_SESSION}`,
];

export const codex: Adapter = {
  userConfig: [".codex", ".agents"],

  launch({ job: { agent }, executable, prompt, model, trustsInstructions, hasNotes }) {
    const settings = [
      ...SETTINGS,
      ...(agent.effort ? [`model_reasoning_effort=${agent.effort}`] : []),
      ...(trustsInstructions ? [] : ["project_doc_max_bytes=0"]),
    ];
    const options = [...settings.map((setting) => `--config=${setting}`), ...(model ? [`--model=${model}`] : [])];
    return {
      argv: [executable, "exec", ...FLAGS, ...options, "-"],
      stdin: prompt,
      prepare: hasNotes ? ["mkdir -p ~/.codex", `cp ${NOTES_FILE} ~/.codex/AGENTS.md`] : [],
    };
  },

  // Events of type `error` also carry mere warnings, so only a failed turn counts.
  read(event) {
    switch (event.type) {
      case "thread.started":
        return { sessionId: textAt(event, "thread_id") };
      case "item.completed":
        return textAt(event, "item", "type") === "agent_message" ? { text: textAt(event, "item", "text") } : {};
      case "turn.completed":
        return { ended: true };
      case "turn.failed":
        return { error: textAt(event, "error", "message") ?? "its turn failed" };
      default:
        return undefined;
    }
  },
};
