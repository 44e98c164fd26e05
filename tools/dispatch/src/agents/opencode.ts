import { type Adapter, GATEWAY_ORIGIN, NOTES_FILE, textAt } from "./adapter.ts";

const PROVIDER = "sealane";

const OPENAI_REASONING_MODEL = /(^|\/)(gpt-[5-9]|o\d)/;
const MAX_OUTPUT_TOKENS = 32_000;

const SWITCHES = {
  OPENCODE_DISABLE_PROJECT_CONFIG: "1",
  OPENCODE_DISABLE_CLAUDE_CODE: "1",
  OPENCODE_DISABLE_MODELS_FETCH: "1",
  OPENCODE_DISABLE_AUTOUPDATE: "1",
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
  OPENCODE_PURE: "1",
};

export const opencode: Adapter = {
  instructionFiles: ["AGENTS.md", "CLAUDE.md"],
  // It loads the plugins that these name whatever its switches say.
  masks: [".opencode", "opencode.json", "opencode.jsonc"],
  userConfig: [".opencode", ".config/opencode", ".local/share/opencode", ".cache/opencode", ".agents"],

  launch({ job: { agent }, executable, prompt, model = "", instructions, hasNotes }) {
    const config = {
      // Its snapshots copy the whole repository, and the other two run the repository's programs unasked.
      snapshot: false,
      formatter: false,
      lsp: false,
      instructions: [instructions, hasNotes && NOTES_FILE].filter(Boolean),
      enabled_providers: [PROVIDER],
      provider: {
        [PROVIDER]: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${GATEWAY_ORIGIN}/v1` },
          models: { [model]: { options: { reasoningEffort: agent.effort, ...outputCapOf(model) } } },
        },
      },
    };
    return {
      // A given title saves the request that would make one up.
      argv: [executable, "run", "--format=json", "--auto", "--title=job", `--model=${PROVIDER}/${model}`],
      stdin: prompt,
      // It would fetch a package for plugins. The agent's own npm is not affected.
      prepare: ["mkdir -p ~/.config/opencode", "echo offline=true > ~/.config/opencode/.npmrc"],
      // It would expand {env:…} and {file:…} even inside a string.
      env: { ...SWITCHES, OPENCODE_CONFIG_CONTENT: JSON.stringify(config).replace(/\{(?=env:|file:)/g, "\\u007b") },
    };
  },

  // It has no closing event: its work has ended well if the last step stopped by choice.
  read(event) {
    switch (event.type) {
      case "step_start":
        return { sessionId: textAt(event, "sessionID"), ended: false };
      case "text":
        return Object(event.part).synthetic ? {} : { text: textAt(event, "part", "text") };
      case "step_finish":
        return { ended: textAt(event, "part", "reason") === "stop" };
      case "error":
        // It condenses the conversation and goes on, and then exits 1 however well the work ends.
        if (textAt(event, "error", "name") === "ContextOverflowError") return { ended: false, excusedExitCode: 1 };
        return { error: textAt(event, "error", "data", "message") ?? textAt(event, "error", "name") ?? "an error" };
      default:
        return undefined;
    }
  },
};

// opencode always sends max_tokens, which these models refuse.
function outputCapOf(model: string): object {
  return OPENAI_REASONING_MODEL.test(model) ? { max_tokens: null, max_completion_tokens: MAX_OUTPUT_TOKENS } : {};
}
