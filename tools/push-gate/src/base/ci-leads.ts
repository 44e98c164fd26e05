import { posix } from "node:path";
import {
  type Call,
  callsOf,
  type Lead,
  leadsOf,
  leadTo,
  moduleFiles,
  pipelinesOf,
  type Script,
  shellOperand,
} from "@sealane/repo";

/** `*` is a variable, as in `$PYTHON a.py`. */
const OTHER_INTERPRETER = /^(bun|zx|groovy|go|java|swift|\*)$/;
const WRAPPED = /^((npm|pnpm|yarn) (run|test)|(ba)?sh .*\.sh)$/;
const SCRIPT_FILE = /\.([cm]?[jt]s|py|rb|pl|php|lua|R|groovy|go|java|swift)$/;
const TEST_FILE = /(^|\/)(tests?|specs?|__tests__)[/.]|(^|\/)test_[^/]*$|[._-](test|spec)\.\w+$/;
const INSTALL_SCRIPTS = ["install", "prepare", "prepublish"];
const MAX_WRAPPED = 4;
const MAX_SHELL_OPTIONS = 40;
const FOLDER_LENGTH = 1000;
/** Programs that run what a file of a fixed name says. */
const TASK_FILES = new Map([
  ["just", ["justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["tox", ["tox.ini"]],
  ["nox", ["noxfile.py"]],
  ["rake", ["Rakefile"]],
]);

/** Whatever a script may hand control to. It reads broadly, since a mistake only protects more. */
export function leadsIn({ text, folder: start, within = "" }: Script): Lead[] {
  // After `cd`, a subshell's end or a second `cd` may lead back, so both folders count.
  let folders = [start];
  return pipelinesOf(blur(text))
    .flat()
    .flatMap(({ words }) => splitAtShells(words))
    .flatMap((words) => {
      const [program, target] = words;
      if ((program === "cd" || program === "pushd") && target) {
        const entered = folders.slice(-2).map((from) => posix.join(from, withoutRoot(target)).slice(0, FOLDER_LENGTH));
        folders = [...new Set([start, ...entered])];
      }
      const leads = possibleCalls(words)
        .flatMap(possibleLeads)
        .filter(({ files }) => files.length > 0);
      return folders.flatMap((folder) => leads.map((lead) => placed(lead, folder, within)));
    });
}

/** The files of a lead, from the repository's root. */
export function globsOf({ kind, folder, files }: Lead): string[] {
  return (kind === "include" ? files.map((file) => file.split("*").map(blur).join("*")) : files).map((file) =>
    posix.join(file.startsWith("/") ? "." : folder, file),
  );
}

/** A variable at the start of a path most often names the checkout, or the script's own folder. */
export function withoutRoot(path: string): string {
  return path.replace(/^\*(\/|$)/, "");
}

/** A part that only a run would reveal becomes `*`. Quotes go, so `ssh host "a; b"` shows both commands. */
function blur(script: string): string {
  return (
    script
      .replace(/\\\r?\n/g, " ")
      .replace(/(^|\s)#.*/g, "$1")
      // A pattern, as in a `case`, is not a program.
      .replace(/\*|(?<!\w)#/g, "?")
      .replace(/\$\{\{[^{}]*\}\}|\$\{[^{}]*\}|\$\((dirname|pwd|git rev-parse)[^()]*\)|\$\w+/g, "*")
      .replace(/["']/g, "")
      .replaceAll("<", " ")
      .replace(/`|\$(?=\()/g, ";")
      .replaceAll("\\", "/")
  );
}

/** With its quotes gone, the string of `sh -c` is the words that follow, whichever program starts that shell. */
function splitAtShells(words: string[]): string[][] {
  const starts = words.flatMap((word, index) => {
    if (!word.endsWith("sh") || callsOf([word])[0]?.family !== "shell") return [];
    const { at, isInline } = shellOperand(words.slice(index + 1, index + MAX_SHELL_OPTIONS));
    return isInline ? index + 1 + at : [];
  });
  return [0, ...starts].map((start, index) => words.slice(start, starts[index]));
}

/** Also what any program may pass on, as in `docker run image sh ci.sh`. */
function possibleCalls(words: string[]): Call[] {
  const calls = callsOf(words);
  const starts = [...words.keys()].filter((at) => at > 0 && WRAPPED.test(`${words[at]} ${words[at + 1]}`));
  if (calls[0]?.name === "echo") return calls;
  return [...calls, ...starts.slice(0, MAX_WRAPPED).flatMap((at) => callsOf(words.slice(at)))];
}

function possibleLeads(call: Call): Lead[] {
  const { name, family } = call;
  const interprets = family === "interpreter" || OTHER_INTERPRETER.test(name) || SCRIPT_FILE.test(name);
  const guesses = [
    leadTo("script", interprets ? guessScript(call) : []),
    leadTo("program", TASK_FILES.get(name) ?? []),
  ];
  return [...leadsOf(call), ...guesses].flatMap((lead) => {
    const {
      kind,
      files,
      names: [script = ""],
    } = lead;
    // Tests are there to be changed.
    if (kind === "script" || kind === "module")
      return { ...lead, files: files.filter((file) => !TEST_FILE.test(file)) };
    if (kind !== "package") return lead;
    const scripts = /^(ci|i|install)$/.test(script) ? [script, ...INSTALL_SCRIPTS] : [script];
    // A variable alone would name every script.
    return scripts.filter((each) => !each.startsWith("*")).map((each) => ({ ...lead, names: [each] }));
  });
}

/** The first word that is named like a script. A compiler's or linter's operands are only read. */
function guessScript({ program, args }: Call): string[] {
  const words = [program, ...args];
  const end = words.findIndex((word) => /^(--test|test|--check|build|vet|check|lint|fmt|-m|-c|-e)$/.test(word));
  const script = words.slice(0, end < 0 ? undefined : end).find((word) => SCRIPT_FILE.test(word));
  const module = words[end] === "-m" ? words[end + 1] : undefined;
  return script ? [script] : module ? moduleFiles(module) : [];
}

/** From here on a leading slash is the repository's root, so the machine's own files are dropped. */
function placed(lead: Lead, folder: string, within: string): Lead {
  const files = lead.files
    .filter((file) => !file.startsWith("/"))
    .flatMap((file) => {
      const rest = withoutRoot(file);
      return rest === file
        ? file
        : [rest, `/${rest}`, `/${posix.dirname(within)}/${rest}`, ...(lead.kind === "make" ? [file] : [])];
    });
  return { ...lead, folder: posix.join(folder, lead.folder), files };
}
