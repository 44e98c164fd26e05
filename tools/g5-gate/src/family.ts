import { type BackendName, CLAUDE_ALIASES, type PinnedJob, SealaneError } from "@sealane/records";
import { type Author, authorsOf, type State, unmeteredAuthor } from "@sealane/store";

const UNKNOWN = "unknown";

// Each is matched at the start of a word, so that us.anthropic.claude-… and cx/gpt-… are found too.
const FAMILIES = Object.entries({
  anthropic: new RegExp(`\\b(claude|${CLAUDE_ALIASES.join("|")})`),
  openai: /\b(gpt|chatgpt|codex|o\d\b)/,
  google: /\b(gemini|gemma)/,
  deepseek: /\bdeepseek/,
  qwen: /\b(qwen|qwq)/,
  meta: /\b(code)?llama/,
  mistral: /\b(mi[sx]|code|dev|magi|mini)s?tral/,
  xai: /\bgrok/,
  moonshot: /\bkimi/,
  zhipu: /\bglm/,
  minimax: /\bminimax/,
});

// With no model named, these CLIs ask for one of their maker's.
const DEFAULT_FAMILY: Partial<Record<BackendName, string>> = { codex: "openai", claude: "anthropic" };

/** Returns the families behind the patch under review. */
export function checkReviewerFamily(job: PinnedJob, state: State): string[] | undefined {
  if (job.role !== "reviewer" || !job.start_from) return undefined;
  const authors = [...new Set(authorsOf(state, job.start_from)?.flatMap(familiesOf) ?? [UNKNOWN])].toSorted();
  const reviewers = familiesOf(unmeteredAuthor(job));
  if (job.agent.allow_same_family || authors.length === 0 || reviewers.length === 0) return authors;

  const shared = reviewers.find((family) => family !== UNKNOWN && authors.includes(family));
  if (shared) refuse(`The patch was made by the reviewer's own model family (${shared}). Use a model of another`);
  if (authors.includes(UNKNOWN))
    refuse("The family of the model that made the patch is not known. Run its job with a well-known agent.model");
  if (reviewers.includes(UNKNOWN))
    refuse("The family of the reviewer's model is not known. Give it a well-known agent.model");
  return authors;
}

function familiesOf({ backend, model }: Author): string[] {
  if (model === "none") return [];
  if (model === "unknown") return [DEFAULT_FAMILY[backend] ?? UNKNOWN];
  // A prefix names the route to a model, which need not be its maker.
  const name = (model.name.split("/").at(-1) ?? "").toLowerCase().replaceAll("_", "-");
  const families = FAMILIES.filter(([, pattern]) => pattern.test(name)).map(([family]) => family);
  return families.length > 0 ? families : [UNKNOWN];
}

function refuse(cause: string): never {
  throw new SealaneError("same_family", `${cause}, or set agent.allow_same_family.`);
}
