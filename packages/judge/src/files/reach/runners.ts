import { type Call, callsOf, LOADS_FILE, manifestKey, moduleFiles, valuesOf } from "@sealane/repo";

const RUNNER = /^(_?mocha|jest|vitest|ava|tap|tape|uvu|jasmine|pytest|py\.test|unittest|bats|prove|rspec)$/;
const SETUP_KEY =
  /\b(?:setupFiles\w{0,20}|global(?:Setup|Teardown)|require|file|reporters|testEnvironment|testRunner|testResultsProcessor)["']?\s*:\s*(\[[^\]]*|[^\n]*)/g;
const CONFIG_STEMS = new Map([
  ["jest", ["jest.config"]],
  ["vitest", ["vitest.config", "vite.config"]],
  ["mocha", [".mocharc"]],
  ["_mocha", [".mocharc"]],
]);

/** The call itself, or the runner that it has a package manager start, as in `yarn workspace app jest`. */
export function asRunner(call: Call): Call {
  const at = call.family === "package" ? call.args.findIndex((word) => RUNNER.test(word)) : -1;
  return (at === -1 ? undefined : callsOf(call.args.slice(at))[0]) ?? call;
}

/** The files, or globs, that a runner is told to run. */
export function testsNamedBy({ name, family, args }: Call): string[] {
  if (!RUNNER.test(name) && !(family === "interpreter" && args.includes("--test"))) return [];
  // With these, the files that are named are the code under test.
  if (args.some((word) => /^(--doctest|--findRelatedTests$|related$)/.test(word))) return [];
  const isValue = (before = ""): boolean => /^--?(cov|collect|ignore|include|exclude|deselect)[^=]*$/.test(before);
  return args.filter(
    (word, at) => /^(?!-)[^:]*\.([cm]?[jt]sx?|py|bats|t|rb)(::|$)/.test(word) && !isValue(args[at - 1]),
  );
}

/** What an interpreter or a runner is told to load first: preloads, reporters, plug-ins and config. */
export function filesLoadedBy({ name, family, args }: Call): string[] {
  const isRunner = RUNNER.test(name);
  if (!isRunner && family !== "interpreter") return [];
  const modules = [...valuesOf(args, LOADS_FILE), ...(isRunner ? valuesOf(args, /^-c$/) : [])];
  return [...modules.flatMap(spellingsOf), ...(name === "pytest" ? valuesOf(args, /^-p$/).flatMap(moduleFiles) : [])];
}

/** A runner's settings in the folder in which it runs: its own files, or else its part of package.json. */
export async function settingsOf({ name }: Call, read: (files: string[]) => Promise<string>): Promise<string> {
  const stems = CONFIG_STEMS.get(name);
  if (!stems) return "";
  const ends = ["js", "cjs", "mjs", "ts", "mts", "json", "yml", "yaml"];
  const own = await read(stems.flatMap((stem) => ends.map((end) => `${stem}.${end}`)));
  return own || JSON.stringify(manifestKey(await read(["package.json"]), name.replace("_", "")), null, 1);
}

export function setupFilesIn(settings: string): string[] {
  return [...settings.matchAll(SETUP_KEY)]
    .flatMap(([, value = ""]) => value.replaceAll("<rootDir>", ".").match(/[\w./@-]+/g) ?? [])
    .flatMap(spellingsOf);
}

/** A bare name is a package's. */
function spellingsOf(module: string): string[] {
  return /[./]/.test(module) ? ["", ".js", ".cjs", ".mjs", ".ts"].map((end) => module + end) : [];
}
