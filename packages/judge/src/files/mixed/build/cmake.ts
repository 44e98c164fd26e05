import { anyOf } from "../../../any-of.ts";
import { isListed, LIST_NAME, type Sources } from "./sources.ts";
import type { Grammar } from "./statements.ts";

// A bracket argument or comment, a line comment, a parenthesis, or an argument. An unclosed one takes the rest.
const TOKEN = /#?\[(=*)\[[^]*?(?:\]\1\]|$)|#[^\n]*|[()]|(?:"(?:\\[^]|[^"\\])*"?|\\[^]?|[^ \t\r\n()#"\\])+/g;
const LIST_COMMAND = /^(add_(library|executable)|target_sources|install)$/;
// Matched against a key. A new test is not among them, since it could rig the others.
const NEW_COMMAND = anyOf(
  /^(add_library|target_link_libraries|target_include_directories) /,
  /^install (TARGETS|FILES|DIRECTORY|EXPORT) /,
  /^add_executable (?!((ba)?sh|python[\d.]*|perl|ruby|node|diff|cmp|grep|env|valgrind)( |$))\w[\w.+-]*( |$)/,
  /^target_sources \S+( PRIVATE| PUBLIC| INTERFACE)+$|^list APPEND \w+$/,
  /^find_package (?!.*\b(PATHS|HINTS)\b)/,
);
// Not a flag, nor a generator expression that gives one.
const PLAIN_WORD = /^("?)(?:-l[\w+.-]+|-pthread|(?!-)(?:[\w${}<>:,./+]|(?<=[\w}+])-)+)\1$/;

/** `testPrograms` are what the base's tests run. ctest would run a new executable of such a name in place of the real one. */
export function cmake(sources: Sources, testPrograms: ReadonlySet<string>): Grammar {
  return {
    statementsOf: (file) =>
      commandsOf(file).map(({ text, words: written }) => {
        const words = withoutVersion(written);
        const [name = "", first = "", second = ""] = words;
        const target = /^(APPEND|NAME)$/.test(first) ? second : first;
        const isList = LIST_COMMAND.test(name) || ((name === "set" || first === "APPEND") && LIST_NAME.test(target));
        const key = sources.keyOf(words, isList);
        const mayBeNew =
          NEW_COMMAND.test(key) &&
          words.every((word) => PLAIN_WORD.test(word)) &&
          (isList || name !== "list") &&
          !(name === "add_executable" && testPrograms.has(first));
        // Links and include folders add up, so they need no subject: a changed one stands beside the judge's.
        const hasSubject = isList || words.some(isListed) || name === "add_test";
        return {
          text,
          key,
          mayBeNew,
          subject: hasSubject ? `${name} ${target}` : undefined,
          ...sources.listing(words, isList),
        };
      }),
    graft(versions) {
      const [base = [], judge = [], agent = []] = [versions.base, versions.judge, versions.agent].map(
        (text) => commandsOf(text)[0]?.words,
      );
      if (judge[0] === "add_test") return versions.judge;
      const [name, ...args] = sources.graft(base, judge, agent);
      return [name, ...args].join(" ") === judge.join(" ") ? versions.judge : `\n${name}(${args.join(" ")})`;
    },
  };
}

export function testProgramsIn(file: string): string[] {
  return commandsOf(file).flatMap(({ words }) => {
    const program = words[0] === "add_test" ? words[words.indexOf("COMMAND") + 1 || 2] : undefined;
    return program?.replaceAll('"', "") ?? [];
  });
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
