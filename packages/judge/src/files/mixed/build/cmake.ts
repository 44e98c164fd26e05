import { anyOf } from "../../../any-of.ts";
import { isListed, LIST_NAME, Sources } from "./sources.ts";
import type { Grammar } from "./statements.ts";

// A bracket argument or comment, a line comment, a parenthesis, or an argument. An unclosed one takes the rest.
const TOKEN = /#?\[(=*)\[[^]*?(?:\]\1\]|$)|#[^\n]*|[()]|(?:"(?:\\[^]|[^"\\])*"?|\\[^]?|[^ \t\r\n()#"\\])+/g;
const LIST_COMMAND = /^(add_(library|executable)|target_sources|install)$/;
// Matched against a key. A second `add_test(name …)` would replace the first, where `add_test(NAME name …)` is an error.
const NEW_COMMAND = anyOf(
  /^(add_library|target_link_libraries|target_include_directories|install) /,
  /^add_executable (?!((ba)?sh|python[\d.]*|perl|ruby|node|diff|cmp|grep)( |$))/,
  /^target_sources \S+( PRIVATE| PUBLIC| INTERFACE)+$|^list APPEND \w+$/,
  /^find_package (?!.*\b(PATHS|HINTS)\b)/,
  /^add_test NAME \S+ COMMAND [\w-]+$/,
);
const PLAIN_WORD = /^("?)[\w${}<>:,./+-]+\1$/;

export function cmake(path: string): Grammar {
  const sources = new Sources(path);
  return {
    statementsOf: (file) =>
      commandsOf(file).map(({ text, words }) => {
        const [name = "", first = "", second = ""] = words;
        const target = /^(APPEND|NAME)$/.test(first) ? second : first;
        const isList = LIST_COMMAND.test(name) || ((name === "set" || first === "APPEND") && LIST_NAME.test(target));
        const key = sources.keyOf(words, isList).replace(/^(project .*?\bVERSION) [\d.]+/, "$1");
        const mayBeNew =
          NEW_COMMAND.test(key) && words.every((word) => PLAIN_WORD.test(word)) && (isList || name !== "list");
        // Links and include folders add up, so they need no subject: a changed one stands beside the judge's.
        const hasSubject = isList || words.some(isListed) || name === "add_test";
        return { text, key, mayBeNew, subject: hasSubject ? `${name} ${target}` : undefined };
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

/** Each command with what stands before it, and last what is left. `words` are its name and its arguments. */
function commandsOf(file: string): { text: string; words: string[] }[] {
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
