import { posix } from "node:path";

/** What a CI config or an action runs. */
interface Steps {
  scripts: { script: string; folder: string }[];
  /** Folders of local actions. */
  actions: string[];
  /** An action's own entry points, and other CI configs that this one includes. */
  files: string[];
}

const SCRIPT_KEY = /^(run|command|commands|script|before_script|after_script|before_install|install|bash|pwsh)$/;
const FILE_KEY = /^(main|pre|post|image|local|include|template)$/;
// Aliases can make a small file unfold without end.
const MAX_ALIASES = 10_000;

export async function stepsOf(text: string): Promise<Steps> {
  const { parseAllDocuments } = await import("yaml");
  const steps: Steps = { scripts: [], actions: [], files: [] };
  const seen = new Set<object>();

  const visit = (node: unknown, key: string, folder: string): void => {
    if (typeof node === "string") {
      if (SCRIPT_KEY.test(key)) steps.scripts.push({ script: node, folder });
      else if (key === "uses" && node.startsWith("./")) steps.actions.push(posix.join(node, "."));
      else if (FILE_KEY.test(key) && /(\.([cm]?js|ya?ml)|Dockerfile)$/.test(node)) steps.files.push(node);
    }
    if (typeof node !== "object" || node === null || seen.has(node)) return;
    seen.add(node);
    const { defaults, "working-directory": own } = node as Record<string, { run?: Record<string, unknown> } | null>;
    const named: unknown = own ?? defaults?.run?.["working-directory"];
    const inner = typeof named === "string" ? named.replace(/\$\{\{.{0,1000}?\}\}/g, "*") : folder;
    for (const [name, child] of Object.entries(node)) visit(child, Array.isArray(node) ? key : name, inner);
    seen.delete(node);
  };
  for (const document of parseAllDocuments(text, { logLevel: "silent", uniqueKeys: false })) {
    // CI runs nothing from a file that it cannot parse.
    if (document.errors.length === 0) visit(document.toJS({ maxAliasCount: MAX_ALIASES }), "", ".");
  }
  return steps;
}
