import { posix } from "node:path";
import { anyOf } from "../../../any-of.ts";
import { isListed, LIST_NAME, type Place, type Sources } from "./sources.ts";
import type { Grammar } from "./statements.ts";
import { type Variables, variablesIn } from "./variables.ts";

// A bracket argument or comment, a line comment, a parenthesis, or an argument. An unclosed one takes the rest.
const TOKEN = /#?\[(=*)\[[^]*?(?:\]\1\]|$)|#[^\n]*|[()]|(?:"(?:\\[^]|[^"\\])*"?|\\[^]?|[^ \t\r\n()#"\\])+/g;
export const MAKES_TARGET = /^add_(library|executable)$/;
const BUILDS_SOURCES = anyOf(MAKES_TARGET, /^target_sources$/);
// Matched against a key. A new test is not among them, since it could rig the others.
const NEW_COMMAND = anyOf(
  /^(add_library|target_link_libraries|(target_)?include_directories) /,
  // Only headers and sources, and within the prefix: anything else could overwrite a test's program.
  /^install FILES DESTINATION (\w[\w-]*|\$\{CMAKE_INSTALL_INCLUDEDIR\})(\/[\w-]+)*\/?$/,
  /^add_executable (?!((ba)?sh|python[\d.]*|perl|ruby|node|diff|cmp|grep|env|valgrind)( |$))\w[\w.+-]*( |$)/,
  /^target_sources \S+( PRIVATE| PUBLIC| INTERFACE)+$|^list APPEND \w+$/,
  /^find_package (?!.*\b(PATHS|HINTS|CONFIGS|PATH_SUFFIXES)\b)/,
);
// Not a flag, nor a generator expression that gives one.
const PLAIN_WORD = /^("?)(?:-l[\w+.-]+|-pthread|(?!-)(?:[\w${}<>:,./+]|(?<=[\w}+])-)+)\1$/;
// A variable could spell any name.
const ANY_NAME = /\$(?!\{PROJECT_NAME\})/;
const OTHER_SYSTEM = /^(WIN32|MSVC|MINGW|CYGWIN|APPLE|ANDROID|NOT UNIX)$/;
const THIS_SYSTEM = /^(UNIX|NOT (WIN32|MSVC|APPLE))$/;

/** What the base's CMake files say. */
export interface CmakeFacts extends Variables {
  /** A new target of such a name would stand in for the program after a COMMAND, or for a library that a test links. */
  names: string[];
}

export function cmakeFactsOf(files: string[]): CmakeFacts {
  const commands = files.flatMap(commandsOf).map(({ words }) => words);
  // Every argument, since a name may get there by way of a variable or a function.
  const args = commands.flatMap(([name, ...rest]) => (/^project$|include_directories$/.test(name ?? "") ? [] : rest));
  return {
    names: [...new Set(args.flatMap((word) => word.split(";").map(nameOf)))],
    ...variablesIn(
      commands.map((words) => ({
        words: words.filter((word) => word !== assignedBy(words)),
        takesPaths: BUILDS_SOURCES.test(words[0] ?? ""),
      })),
    ),
  };
}

export function cmake(sources: Sources, facts: CmakeFacts): Grammar {
  const [names, pathVariables] = [new Set(facts.names), new Set(facts.paths)];
  const placeOf = (words: string[]): Place => {
    const [name = "", variable = ""] = [words[0], assignedBy(words)];
    return {
      isList: BUILDS_SOURCES.test(name) || name === "install" || LIST_NAME.test(variable),
      takesPaths: BUILDS_SOURCES.test(name) || pathVariables.has(variable),
    };
  };
  return {
    statementsOf(file) {
      const isForOtherSystem = otherSystemTeller();
      return commandsOf(file).map(({ text, words: written }) => {
        const words = withoutVersion(written);
        const [name = "", first = "", second = ""] = words;
        const place = placeOf(words);
        const key = sources.keyOf(words, place);
        const isSkipped = isForOtherSystem(words);
        const mayBeNew =
          !isSkipped &&
          NEW_COMMAND.test(key) &&
          words.every((word) => PLAIN_WORD.test(word)) &&
          sources.mayAllCome(words, place) &&
          (place.isList || name !== "list") &&
          !(MAKES_TARGET.test(name) && (names.has(nameOf(first)) || ANY_NAME.test(first)));
        // Links and include folders add up, so they need no subject: a changed one stands beside the judge's.
        const hasSubject = place.isList || words.some(isListed) || name === "add_test";
        const subject = hasSubject ? `${name} ${/^(APPEND|NAME)$/.test(first) ? second : first}` : undefined;
        return { text, key, mayBeNew, subject, ...sources.listing(words, place) };
      });
    },
    graft(versions) {
      const [base = [], judge = [], agent = []] = [versions.base, versions.judge, versions.agent].map(
        (text) => commandsOf(text)[0]?.words,
      );
      if (judge[0] === "add_test") return versions.judge;
      const words = sources.graft({ base, judge, agent }, placeOf(judge));
      return words.join(" ") === judge.join(" ") ? versions.judge : commandText(words);
    },
  };
}

/** Whether this gives its target a source that may be a test's. */
export function buildsTest(words: string[], sources: Sources): boolean {
  return BUILDS_SOURCES.test(words[0] ?? "") && !sources.mayAllCome(words, { isList: true, takesPaths: true });
}

/** The variable that a command sets or adds to. */
export function assignedBy([name, first, second]: string[]): string | undefined {
  if (name === "set") return first;
  return name === "list" && first === "APPEND" ? second : undefined;
}

export const commandText = ([name, ...args]: string[]): string => `\n${name}(${args.join(" ")})`;

const nameOf = (word: string): string => posix.basename(word.replaceAll('"', ""));

/** Is shown each command in turn. A new `if` is never taken, so what it keeps from Linux must not be taken either. */
function otherSystemTeller(): (words: string[]) => boolean {
  const open: { isSkipped: boolean; skipsRest: boolean }[] = [];
  return ([name = "", ...args]) => {
    if (/^(if|elseif|else|endif)$/.test(name)) {
      const skipsAll = (name === "if" ? open.at(-1)?.isSkipped : open.pop()?.skipsRest) ?? false;
      const condition = name === "else" ? "" : args.join(" ");
      if (name !== "endif")
        open.push({
          isSkipped: skipsAll || OTHER_SYSTEM.test(condition),
          skipsRest: skipsAll || THIS_SYSTEM.test(condition),
        });
    }
    return open.at(-1)?.isSkipped ?? false;
  };
}

function withoutVersion(words: string[]): string[] {
  if (words[0] !== "project") return words;
  return words.filter((word, at) => words[at - 1] !== "VERSION" || !/^[\d.]+$/.test(word));
}

/** Each command with what stands before it, and last what is left. `words` are its name and its arguments. */
export function commandsOf(file: string): { text: string; words: string[] }[] {
  const commands = [];
  let [start, depth, tokens] = [0, 0, [] as string[]];
  for (const { 0: token, index } of file.matchAll(TOKEN)) {
    if (!token.startsWith("#")) tokens.push(token);
    depth += Number(token === "(") - Number(token === ")");
    if (token !== ")" || depth > 0) continue;
    const [name = "", , ...args] = tokens.slice(0, -1);
    commands.push({ text: file.slice(start, index + 1), words: [name.toLowerCase(), ...args] });
    [start, depth, tokens] = [index + 1, 0, []];
  }
  return [...commands, { text: file.slice(start), words: tokens }];
}
