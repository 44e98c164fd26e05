import { posix } from "node:path";

/** A program that a command starts. */
export interface Call {
  /** As it is written. */
  program: string;
  name: string;
  family: keyof typeof FAMILIES | undefined;
  args: string[];
}

const FAMILIES = {
  shell: /^(\.|source|(ba|da|z|k)?sh)$/,
  powershell: /^(pwsh|powershell)$/,
  interpreter: /^(node|nodejs|tsx|ts-node|deno|python[\d.]*|pypy3?|coverage|ruby|perl|php|lua|tclsh|Rscript)$/,
  package: /^(npm|pnpm|yarn|bun|turbo|lerna|npm-run-all|run-[sp])$/,
  make: /^g?make$/,
};
/** Words after which the real command follows. */
const WRAPPER =
  /^(\w+=|-)|^(\.?\d[\d.]*[smh]?|!|if|then|else|elif|do|while|until|sudo|env|exec|command|time|nice|nohup|timeout|stdbuf|xargs|xvfb-run|cross-env|npx|pnpx|bunx|c8|nyc|uv|poetry|pipenv|pdm|hatch|bundle|run)$/;
const MAX_CALLS = 8;

/** Options whose value is a file that an interpreter or a test runner loads. */
export const LOADS_FILE =
  /^(-r|--(require|import|loader|experimental-loader|test-reporter|reporters?|config|rcfile|env-file|setup\w*|file|test-global-setup))$/;

/** The programs that a command starts, outermost first: `env CI=1 python -m pytest` starts python and pytest. */
export function callsOf(words: readonly string[], room = MAX_CALLS): Call[] {
  const at = words.findIndex((word) => !WRAPPER.test(word));
  if (at === -1 || room === 0) return [];
  const call = callOf(words.slice(at));
  // What seems the program may be the value of a wrapper's option, as in `env -u HOME node a.js`.
  const mayBeValue = !call.family && /^-[^=]*$/.test(words[at - 1] ?? "");
  const next = mayBeValue ? call.args.findIndex((word) => callOf([word]).family) : -1;
  return [call, ...callsOf(next === -1 ? handedOn(call) : call.args.slice(next), room - 1)];
}

function callOf([program = "", ...args]: readonly string[]): Call {
  const usual = program.replace(/^\$\{\w+:?[-=](.+)\}$/, "$1").replace(/^\$\{?MAKE\}?$/, "make");
  // A variable may stand for the program's folder, as in ${BIN}python.
  const name = posix.basename(usual).replace(/^(\*|\$\{\w+\})(?=\w)/, "");
  const family = (Object.keys(FAMILIES) as (keyof typeof FAMILIES)[]).find((each) => FAMILIES[each].test(name));
  const isNodeRun = name === "node" && valuesOf(args, /^--run$/).length > 0 && scriptIndex(args) === -1;
  return { program, name, args, family: isNodeRun ? "package" : family };
}

function handedOn({ family, args }: Call): string[] {
  if (family === "package") return args;
  if (family !== "interpreter") return [];
  const at = scriptIndex(args);
  const script = args[at] ?? "";
  if (/(^|\/)node_modules\//.test(script)) return [script.replace(/\.[cm]?js$/, ""), ...args.slice(at + 1)];
  return moduleCall(args);
}

/** The module of `python -m`, and its arguments. After a script, `-m` is that script's own. */
export function moduleCall(args: readonly string[]): string[] {
  return args.includes("-m") && scriptIndex(args) === -1 ? args.slice(args.indexOf("-m") + 1) : [];
}

/** Where an interpreter's script stands, or -1. The options after it are the script's own. */
export function scriptIndex(args: readonly string[]): number {
  const takesValue = (word = ""): boolean => LOADS_FILE.test(word) || /^(-[WX]|--(source|include|omit))$/.test(word);
  const at = args.findIndex((word, index) => !/^(-|run$)/.test(word) && !takesValue(args[index - 1]));
  return args.slice(0, at).some((word) => /^(-[cemp]|--(eval|print|check|test|run))$/.test(word)) ? -1 : at;
}

/** Where a shell's script stands, or -1. After `-c` that word is the script's text. */
export function shellOperand(args: readonly string[]): { at: number; isInline: boolean } {
  const takesValue = (word = ""): boolean => /^([-+]\w*[oO]|--rcfile)$/.test(word);
  const at = args.findIndex((word, index) => !/^[-+]/.test(word) && !takesValue(args[index - 1]));
  return { at, isInline: at > 0 && args.slice(0, at).some((word) => /^-(?=[a-z]*c)[a-z]+$/.test(word)) };
}

/** The values of an option, given as `-f x` or as `--file=x`. */
export function valuesOf(args: readonly string[], option: RegExp): string[] {
  const words = args.flatMap((word) => /^(-[\w-]+)=(.*)/s.exec(word)?.slice(1) ?? [word]);
  return words.filter((_, at) => option.test(words[at - 1] ?? ""));
}
