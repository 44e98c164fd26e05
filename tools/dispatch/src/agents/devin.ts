import type { Adapter } from "./adapter.ts";

const PROMPT_FILE = "/sealane/prompt.md";

/** Written from the maker's documentation, and tested only with a stand-in. It reaches its own service by tunnel. */
export const devin: Adapter = {
  // It also imports the hooks and MCP servers of other agents.
  masks: [".devin", ".claude", ".cursor", ".windsurf", ".mcp.json"],
  userConfig: [".config/devin", ".local/share/devin", ".claude", ".claude.json", ".cursor", ".codeium"],

  launch: ({ executable, prompt, model }) => ({
    argv: [
      executable,
      "-p",
      "--prompt-file",
      PROMPT_FILE,
      "--permission-mode",
      "dangerous",
      ...(model ? [`--model=${model}`] : []),
    ],
    files: { [PROMPT_FILE]: { content: prompt } },
  }),
};
