import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { type BackendName, foldersOnPath, isExecutable, SealaneError } from "@sealane/records";

export interface AgentProgram {
  executable: string;
  /** What a sandbox must mount to run it. */
  programs: string[];
  /** Changes when the program is replaced. For cache keys. */
  identity: string;
}

interface NpmPackage {
  name: string;
  /** The native binary, as a platform package and a path in it. The first that is installed serves. */
  binaries: [platformPackage: string, path: string][];
}

const { arch } = process;
const CODEX_TARGET = `${arch === "x64" ? "x86_64" : "aarch64"}-unknown-linux-musl`;

const NPM_PACKAGES: Partial<Record<BackendName, NpmPackage>> = {
  codex: { name: "@openai/codex", binaries: [[`@openai/codex-linux-${arch}`, `vendor/${CODEX_TARGET}/bin/codex`]] },
  claude: {
    name: "@anthropic-ai/claude-code",
    binaries: ["", "-musl"].map((libc) => [`@anthropic-ai/claude-code-linux-${arch}${libc}`, "claude"]),
  },
  opencode: {
    name: "opencode-ai",
    // The baseline build runs on every processor.
    binaries: ["-baseline", "", "-baseline-musl", "-musl"].map((kind) => [
      `opencode-linux-${arch}${kind}`,
      "bin/opencode",
    ]),
  },
};

const LARGEST_SHIM_BYTES = 65_536;

/** Finds a back end's CLI on PATH, and sees through the launchers of npm and pnpm without running them. */
export function findAgentProgram(backend: BackendName, searchPath = process.env.PATH ?? ""): AgentProgram {
  const npm = NPM_PACKAGES[backend];
  const onPath = foldersOnPath(searchPath)
    .map((folder) => join(folder, backend))
    .find(isExecutable);
  if (!onPath) {
    const how = npm ? ` with \`npm install -g ${npm.name}\`` : "";
    throw new SealaneError("agent_missing", `${backend} is not on PATH. Install it${how}, or add its folder to PATH.`);
  }
  const launcher = realpathSync(onPath);
  const executable = (npm && nativeBinaryBehind(launcher, npm)) ?? launcher;
  const { size, mtimeMs } = statSync(executable);
  return { executable, programs: partsOf(executable), identity: `${executable} ${size} ${mtimeMs}` };
}

function nativeBinaryBehind(launcher: string, { name, binaries }: NpmPackage): string | undefined {
  if (statSync(launcher).size > LARGEST_SHIM_BYTES) return undefined;
  const folder = `/node_modules/${name}/`;
  const entry = launcher.includes(folder) ? launcher : targetOfShim(launcher, folder);
  if (!entry) return undefined;

  const { resolve: lookUp } = createRequire(entry);
  const binary = binaries
    .flatMap(([platform, path]) => (lookUp.paths(platform) ?? []).map((modules) => join(modules, platform, path)))
    .find(isExecutable);
  if (binary) return realpathSync(binary);
  throw new SealaneError(
    "agent_missing",
    `${launcher} is only a launcher: its binary is not installed. Install ${name} again, with its optional dependencies.`,
  );
}

// pnpm writes a shell script that names its target, by an absolute path or by one from the script's own folder.
function targetOfShim(shim: string, packageFolder: string): string | undefined {
  return readFileSync(shim, "utf8")
    .split(/["'\n]/)
    .filter((part) => part.includes(packageFolder))
    .map((part) => resolve(dirname(shim), part.replace(/^\$basedir\w*\//, "")))
    .filter(isExecutable)
    .map((target) => realpathSync(target))[0];
}

// Without the programs that ship beside it, Codex fails to edit and still exits 0.
function partsOf(executable: string): string[] {
  const bundle = dirname(dirname(executable));
  if (existsSync(join(bundle, "codex-package.json"))) return [bundle];
  return [executable, join(dirname(executable), "codex-code-mode-host")].filter(isExecutable);
}
