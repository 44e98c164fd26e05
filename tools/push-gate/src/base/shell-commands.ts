import { posix } from "node:path";

/** What one command of a shell script hands control to. */
export type Invocation = { folder: string } & (
  | { kind: "file"; path: string }
  | { kind: "make"; files: string[]; targets: string[] }
  | { kind: "package"; scripts: string[] }
);

const SHELL = /^(\.|source|(ba|da|z|k)?sh|pwsh|powershell)$/;
const INTERPRETER = /^(node|tsx|ts-node|deno|bun|zx|python[\d.]*|ruby|perl|php|lua|Rscript|groovy|go|java|swift)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
// Words after which the real command follows.
const PREFIX =
  /^(\w+=.*|-.*|\d[\d.]*[smh]?|[!{]|if|then|elif|else|do|while|until|sudo|env|exec|time|timeout|nice|nohup|command|xargs|xvfb-run|cross-env|npx|uv|poetry|pipenv|pdm|hatch|bundle|coverage|run)$/;
const WRAPPED = /^((npm|pnpm|yarn) (run|test)|(ba)?sh .*\.sh)$/;
const SCRIPT_FILE = /\.([cm]?[jt]s|py|rb|pl|php|lua|R|groovy|go|java|swift)$/;
const TEST_FILE = /(^|\/)(tests?|specs?|__tests__)[/.]|(^|\/)test_[^/]*$|[._-](test|spec)\.\w+$/;
const INSTALL_SCRIPTS = ["install", "prepare", "prepublish"];
const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];
/** Programs that run what a file of a fixed name says. */
const TASK_FILES = new Map([
  ["just", ["justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["tox", ["tox.ini"]],
  ["nox", ["noxfile.py"]],
  ["rake", ["Rakefile"]],
]);

/**
 * Reads a script without running it. A part that only a run would reveal becomes `*`.
 * Quotes are dropped and not honoured, so `sh -c "a; b"` shows both commands, and a mistake protects more.
 */
export function invocationsOf(script: string, start: string): Invocation[] {
  const commands = script
    .replace(/\\\r?\n/g, " ")
    .replace(/(^|\s)#.*/g, "$1")
    // A pattern, as in a `case`, is not a program.
    .replaceAll("*", "?")
    .replace(/\$\{\{[^{}]*\}\}|\$\{[^{}]*\}|\$\((dirname|pwd|git rev-parse)[^()]*\)|\$\w+/g, "*")
    .replace(/\b(?:ba|da|z|k)?sh(?: +-\w+)* +-[a-z]*c /g, " ")
    .replace(/["']/g, "")
    .replaceAll("\\", "/")
    .replace(/\d?>+&?[ \t]*[^\s;|&()]+/g, "")
    .split(/[\n;|&()`]/);
  // After `cd`, a subshell's end or a second `cd` may lead back, so both folders count.
  let folders = [start];
  return commands.flatMap((command) => {
    const words = command.split(/[\s<]+/).filter(Boolean);
    const [program, target] = words;
    if ((program === "cd" || program === "pushd") && target) {
      folders = [...new Set([start, ...folders.slice(-2).map((from) => posix.join(from, withoutRoot(target)))])];
    }
    return folders.flatMap((folder) => invokedBy(words, folder));
  });
}

/** A variable at the start of a path most often names the checkout, or the script's own folder. */
export function withoutRoot(path: string): string {
  return path.replace(/^\*(\/|$)/, "");
}

function invokedBy(words: string[], folder: string): Invocation[] {
  const [program, ...rest] = words.slice(words.findIndex((word) => !PREFIX.test(word)));
  if (!program || PREFIX.test(program)) return [];
  const files = (paths: string[]): Invocation[] => paths.map((path) => ({ kind: "file", folder, path }));
  // A variable may stand for the program's folder, as in ${BIN}python.
  const name = posix.basename(program).replace(/^\*(?=\w)/, "");
  const operands = rest.filter((word) => !word.startsWith("-"));
  const valueOf = (...flags: string[]): string | undefined =>
    rest.find((_, index) => flags.includes(rest[index - 1] ?? "")) ??
    rest.find((word) => flags.includes(word.split("=")[0] ?? "") && word.includes("="))?.split("=")[1];

  const found = program.includes("/") ? files([program]) : [];
  if (SHELL.test(name)) {
    found.push(...files(operands.filter((word) => word !== "pipefail").slice(0, 1)));
  } else if (INTERPRETER.test(name) || name === "*" || SCRIPT_FILE.test(name)) {
    found.push(...files(scriptOf([program, ...rest])));
  } else if (name === "make") {
    const [file, within] = [valueOf("-f", "--file"), valueOf("-C", "--directory")];
    const targets = operands.filter((word) => ![file, within].includes(word) && !/=|^[\d*]+$/.test(word));
    found.push({ kind: "make", folder: posix.join(folder, within ?? ""), files: file ? [file] : MAKEFILES, targets });
  }
  // As in `nyc --all npm test`, or `docker run image sh ci.sh`.
  const inner = rest.findIndex((word, index) => WRAPPED.test(`${word} ${rest[index + 1]}`));
  if (inner >= 0 && name !== "echo" && !PACKAGE_MANAGER.test(name)) found.push(...invokedBy(rest.slice(inner), folder));
  if (PACKAGE_MANAGER.test(name)) {
    const within = posix.join(folder, valueOf("--prefix", "-C", "--dir", "--cwd") ?? "");
    const installs = operands.length === 0 || operands.some((word) => /^(ci|i|install)$/.test(word));
    found.push({ kind: "package", folder: within, scripts: [...operands, ...(installs ? INSTALL_SCRIPTS : [])] });
    if (operands.length > 0) found.push(...invokedBy(rest, folder));
  }
  return [...found, ...files(TASK_FILES.get(name) ?? [])];
}

/** The file that an interpreter runs. Tests are there to be changed, and a linter's operands are only read. */
function scriptOf(words: string[]): string[] {
  const end = words.findIndex((word) => /^(--test|test|--check|build|vet|check|lint|fmt|-m|-c|-e)$/.test(word));
  const script = words.slice(0, end < 0 ? undefined : end).find((word) => SCRIPT_FILE.test(word));
  const module = words[end] === "-m" ? words[end + 1]?.replaceAll(".", "/") : undefined;
  const paths = script ? [script] : module ? [`${module}.py`, `${module}/__main__.py`] : [];
  return paths.filter((path) => !TEST_FILE.test(path));
}
