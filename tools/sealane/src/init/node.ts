import { homedir } from "node:os";
import { execa } from "execa";
import { indexAt, type ReadTracked, type Recipe } from "./recipe.ts";

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: object;
  devDependencies?: object;
  workspaces?: unknown;
  packageManager?: string;
}

const JEST_REPORTER = "$HOME/reporter";

/** Each runner's command, from the arguments that the project gives it. */
const RUNNERS: Record<string, (args: string) => string> = {
  node: (args) => `node --test-reporter=tap --test-reporter-destination="$REPORT" ${args}`,
  vitest: (args) =>
    `npx --no -- vitest run ${args.replace(/^(run|watch)\b/, "")} --reporter=default --reporter=junit --outputFile.junit="$REPORT"`,
  jest: (args) =>
    `JEST_JUNIT_OUTPUT_FILE="$REPORT" npx --no -- jest ${args} --reporters=default --reporters="${JEST_REPORTER}/node_modules/jest-junit"`,
  mocha: (args) => `npx --no -- mocha ${args} --reporter xunit --reporter-option output="$REPORT"`,
  ava: (args) => `npx --no -- ava ${args} --tap > "$REPORT"`,
  tape: (args) => `npx --no -- tape ${args} > "$REPORT"`,
};

// Variables, then any wrappers such as nyc, then the runner and its arguments.
const RUNNER_CALL =
  /^(?:cross-env )?((?:\w+=\S+ )*)(?:.*? )??(node(?=.* --test\b)|vitest|jest|mocha|ava|tape)(?: (.*))?$/;
const REPORTER_FLAG = /(?:--(?:test-)?reporters?(?:-destination)?|-R)[= ]\S+|--(?:bail|watch)\b/g;

export async function nodeRecipe(read: ReadTracked): Promise<Recipe | undefined> {
  const manifest = JSON.parse((await read("package.json")) ?? "{}") as Manifest;
  if (!manifest.scripts?.test || manifest.scripts.test.includes("no test specified")) return undefined;

  const call = commandsOf("test", manifest.scripts)
    .map((line) => RUNNER_CALL.exec(line))
    .find(Boolean);
  const [, variables = "", runner = "", args = ""] = call ?? [];
  const test = (variables + (RUNNERS[runner]?.(args.replace(REPORTER_FLAG, "")) ?? "npm test"))
    .replace(/ +/g, " ")
    .trim();
  const isPnpm = (await read("pnpm-lock.yaml")) !== undefined;
  const kind = isPnpm ? "pnpm" : "npm";
  if (!manifest.dependencies && !manifest.devDependencies && !manifest.workspaces && !isPnpm) return { kind, test };

  const steps = [
    isPnpm ? pnpmInstall(manifest) : await npmInstall(read),
    ...(runner === "jest" ? [`npm install --prefix "${JEST_REPORTER}" jest-junit`] : []),
  ];
  // Asked outside the repository, whose own .npmrc is not trusted to choose a host.
  const registry = indexAt((await execa("npm", ["config", "get", "registry"], { cwd: homedir() })).stdout);
  const setup = { command: steps.join(" && "), egress: [registry.host] };
  return { kind, test, setup, env: { npm_config_registry: registry.url } };
}

/** The commands of a script, with those of the scripts that it runs in their place. */
function commandsOf(name: string, scripts: Record<string, string>, callers: string[] = []): string[] {
  if (callers.includes(name)) return [];
  return String(scripts[name] ?? "")
    .split(/\s*(?:&&|;|\|)\s*/)
    .flatMap((line) => {
      const called = /^(?:npm|pnpm|yarn)(?: run)?(?: -s| --silent)? (\S+)/.exec(line)?.[1];
      return called && Object.hasOwn(scripts, called) ? commandsOf(called, scripts, [...callers, name]) : [line];
    });
}

function pnpmInstall({ packageManager = "" }: Manifest): string {
  const pinned = /^pnpm@[\d.]+/.exec(packageManager)?.[0];
  return `${pinned ? `npx --yes ${pinned}` : "pnpm"} install --frozen-lockfile`;
}

async function npmInstall(read: ReadTracked): Promise<string> {
  const isLocked = (await read("package-lock.json")) !== undefined;
  return `npm ${isLocked ? "ci" : "install --no-package-lock"} --no-audit --no-fund`;
}
