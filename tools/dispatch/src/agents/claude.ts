import { CLAUDE_ALIASES, withoutContextMark } from "@sealane/records";
import { type Adapter, GATEWAY_ORIGIN, NOTES_FILE, PLACEHOLDER_KEY, RETRIES_IN_SESSION, textAt } from "./adapter.ts";

const FLAGS = [
  "--print",
  "--output-format=stream-json",
  "--verbose",
  // The project's settings would run hooks and could redirect the model's traffic.
  "--setting-sources=user",
  "--strict-mcp-config",
  "--dangerously-skip-permissions",
  "--disallowedTools=WebSearch,WebFetch",
  "--no-session-persistence",
];

export const claude: Adapter = {
  instructionFiles: ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"],
  userConfig: [".claude", ".claude.json"],

  launch({ job: { agent }, executable, prompt, model, instructions, hasNotes }) {
    // Without the project's settings it skips the project's CLAUDE.md too, so the user's own file imports that.
    const imports = [instructions, hasNotes && NOTES_FILE].filter(Boolean).map((path) => `@${path}`);
    const options = [model && `--model=${model}`, agent.effort && `--effort=${agent.effort}`];
    return {
      argv: [executable, ...FLAGS, ...options.filter((option) => option !== undefined)],
      stdin: asPlainText(prompt),
      env: {
        ANTHROPIC_BASE_URL: GATEWAY_ORIGIN,
        ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        CLAUDE_CODE_MAX_RETRIES: String(RETRIES_IN_SESSION),
        ...(model && subagentModels(model)),
      },
      prepare:
        imports.length > 0 ? ["mkdir -p ~/.claude", `printf '%s\\n' ${imports.join(" ")} > ~/.claude/CLAUDE.md`] : [],
    };
  },

  read(event) {
    if (event.type === "system" && event.subtype === "init") return { sessionId: textAt(event, "session_id") };
    if (event.type !== "result") return undefined;
    // A failed request still has the subtype "success".
    const text = textAt(event, "result");
    if (event.is_error === false) return { ended: true, text, error: undefined };
    return { error: text || textAt(event, "subtype") || "its result is an error" };
  },
};

// A prompt such as "/usage is slow" would be taken for a command, never reach the model, and report success.
function asPlainText(prompt: Buffer): Buffer {
  return prompt.toString().trimStart().startsWith("/") ? Buffer.concat([Buffer.from("Task:\n"), prompt]) : prompt;
}

// A subagent asks for a model by alias, and the proxy allows only the job's.
function subagentModels(model: string): Record<string, string> {
  if (CLAUDE_ALIASES.includes(withoutContextMark(model))) return {};
  return Object.fromEntries(CLAUDE_ALIASES.map((alias) => [`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`, model]));
}
