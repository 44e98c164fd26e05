export const BACKEND_NAMES = ["codex", "claude", "opencode", "devin", "command", "patch"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

export const EFFORTS = ["low", "medium", "high", "xhigh"] as const;
export type Effort = (typeof EFFORTS)[number];

export const TIERS = ["deep", "standard", "light"] as const;

/** The wire formats that the proxy reads. */
export const APIS = ["responses", "messages", "chat"] as const;
export type Api = (typeof APIS)[number];

/** Names that Claude Code turns into its latest model of that line. */
export const CLAUDE_ALIASES: readonly string[] = ["fable", "opus", "sonnet", "haiku"];

export interface Backend {
  /** Whether a job has a gateway: always, only if it names one, or never. */
  gateway: "always" | "named" | "never";
  apis: readonly Api[];
  needsPrompt: boolean;
  canReview: boolean;
  efforts: readonly Effort[];
}

const COMMON_EFFORTS = ["low", "medium", "high"] as const;

export const BACKENDS: Record<BackendName, Backend> = {
  codex: { gateway: "always", apis: ["responses"], needsPrompt: true, canReview: true, efforts: EFFORTS },
  claude: { gateway: "always", apis: ["messages"], needsPrompt: true, canReview: true, efforts: COMMON_EFFORTS },
  opencode: { gateway: "always", apis: ["chat"], needsPrompt: true, canReview: false, efforts: COMMON_EFFORTS },
  devin: { gateway: "never", apis: [], needsPrompt: true, canReview: false, efforts: [] },
  command: { gateway: "named", apis: APIS, needsPrompt: false, canReview: true, efforts: COMMON_EFFORTS },
  patch: { gateway: "never", apis: [], needsPrompt: false, canReview: false, efforts: [] },
};
