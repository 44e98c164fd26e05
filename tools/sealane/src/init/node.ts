import { shellWord } from "@sealane/records";
import { TOOLS } from "./node-runners.ts";
import type { ReadCommitted, Recipe } from "./recipe.ts";
import { npmRegistry } from "./registries.ts";
import { reportingScript } from "./test-script.ts";

interface Manifest {
  scripts?: Record<string, unknown>;
  dependencies?: object;
  devDependencies?: object;
  workspaces?: unknown;
  packageManager?: unknown;
}

const QUIET = "--no-audit --no-fund --no-update-notifier";

export async function nodeRecipe(read: ReadCommitted): Promise<Recipe | undefined> {
  const manifest = JSON.parse((await read("package.json")) ?? "{}") as Manifest;
  const { scripts = {}, dependencies, devDependencies, workspaces, packageManager } = manifest;
  if (typeof scripts.test !== "string" || scripts.test.includes("no test specified")) return undefined;

  const pinnedPnpm = /^pnpm@\d+\.\d+\.\d+(-[\w.]+)?/.exec(String(packageManager))?.[0];
  const hasPnpmLock = (await read("pnpm-lock.yaml")) !== undefined;
  const kind = pinnedPnpm || hasPnpmLock ? "pnpm" : "npm";
  const script = reportingScript(scripts);
  const tools = [pinnedPnpm, script?.runners.includes("jest") && "jest-junit"].filter(Boolean);
  const folders = [script && "$PWD", pinnedPnpm && TOOLS].filter(Boolean);
  const path =
    folders.length > 0 ? [`PATH="${folders.map((each) => `${each}/node_modules/.bin:`).join("")}$PATH"`] : [];

  return {
    kind,
    test: [...path, script?.command ?? `${kind} test`].join(" && "),
    leftOut: script?.leftOut ?? [],
    async setup() {
      if (!dependencies && !devDependencies && !workspaces && kind === "npm") return undefined;
      const { host, url } = await npmRegistry();
      const registry = `--registry ${shellWord(url)}`;
      const hasNpmLock = (await read("package-lock.json")) !== undefined;
      const install =
        kind === "pnpm"
          ? `pnpm install ${hasPnpmLock ? "--frozen-lockfile" : "--no-lockfile"} ${registry}`
          : `npm ${hasNpmLock ? "ci" : "install --no-package-lock"} ${QUIET} ${registry}`;
      const steps = [
        ...(tools.length > 0 ? [`npm install --prefix "${TOOLS}" ${QUIET} ${registry} ${tools.join(" ")}`] : []),
        ...(pinnedPnpm ? [`PATH="${TOOLS}/node_modules/.bin:$PATH"`] : []),
        install,
      ];
      return { command: steps.join(" && "), egress: [host] };
    },
  };
}
