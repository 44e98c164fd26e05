import { isListed, LIST_NAME, type Sources } from "./sources.ts";
import type { Grammar, Statement } from "./statements.ts";

const LINE = /(?:\\\r\n|\\[^]|[^\n])+\n?|\n/g;
// After a tab a comment is a recipe, and in a `define` make expands it.
const SAYS_NOTHING = /^( [ \t]*)?(#[^$\\\n]*)?\r?\n?$/;
const ASSIGNMENT = /^ *(?:(?:export|override) +){0,2}(\w+) *([:?+]*)=/;
const RULE = /^([^\s#:=][^#:=]*)::?(?![:=])/;
const COMPILER = /^@?(\$[({](CC|CXX|AR|RM)[)}]|cc|gcc|[cg]\+\+|clang(\+\+)?|ar|rm)$/;
const NEW_LIST = /^(\w+ \+=|LD(LIBS|FLAGS) [:?]?=) $/;
const WHOLE_VARIABLE = /(?<=\s\$[({])\w+(?=[)}](?!\S))|(?<=wildcard \$[({])\w+(?=[)}])/g;
const RULE_LENGTH = 300;

export function make(sources: Sources): Grammar {
  return {
    statementsOf(file) {
      let rule = "";
      let newLists: Statement[] = [];
      const lines = file.match(LINE) ?? [];
      const included = includedVariables(lines);
      const assignments = new Map<string, Statement[]>();
      return lines.map((text) => {
        if (SAYS_NOTHING.test(text)) return { text, key: "" };
        const { head, words } = partsOf(text);
        // An assignment would end a recipe that goes on after it.
        if (head === "\t") for (const each of newLists.splice(0)) each.mayBeNew = false;
        else if (RULE.test(head)) [rule, newLists] = [head.slice(0, RULE_LENGTH), []];

        const [, variable = "", operator] = ASSIGNMENT.exec(text) ?? [];
        const earlier = assignments.get(variable);
        // One that is new must neither overwrite a value nor keep a default from applying.
        if (operator === "?") for (const each of earlier?.splice(0) ?? []) each.mayBeNew = false;
        if (variable && !earlier) assignments.set(variable, []);

        const isList = listsSources(head, words);
        if (included.has(variable) || (!isList && !words.some(isListed)))
          return { text, key: `${head === "\t" ? rule : ""}\n${text.replace(/\n$/, "")}` };
        const subject = head === "\t" ? `${rule}\t${words[0]}` : head.replace(/^ *(\w+) */, "$1 ");
        const key = `${subject} ${sources.keyOf(words, isList)}`;
        const mayBeNew = isList && NEW_LIST.test(key) && (operator === "+" || !earlier);
        const statement = { text, key, subject, mayBeNew, ...sources.listing(words, isList) };
        newLists.push(statement);
        assignments.get(variable)?.push(statement);
        return statement;
      });
    },
    graft(versions) {
      const [base, judge, agent] = [partsOf(versions.base), partsOf(versions.judge), partsOf(versions.agent)];
      const words = sources.graft(base.words, judge.words, agent.words).join(" ");
      return words === judge.words.join(" ")
        ? versions.judge
        : `${judge.head}${judge.head === "\t" ? "" : " "}${words}\n`;
    },
  };
}

/** make reads the files that these name as makefiles, whatever they are called. */
function includedVariables(lines: string[]): Set<string> {
  const includes = lines.filter((line) => /^ *[-s]?include\s/.test(line)).join("");
  return new Set(["MAKEFILES", ...(includes.match(WHOLE_VARIABLE) ?? [])]);
}

/** `head` is a recipe's tab, a variable with its operator, or a rule's targets. */
function partsOf(line: string): { head: string; words: string[] } {
  const [head = ""] = /^\t/.exec(line) ?? ASSIGNMENT.exec(line) ?? RULE.exec(line) ?? [];
  return {
    head,
    words:
      line
        .slice(head.length)
        .replace(/\\\r?\n/g, " ")
        .match(/[^ \t\r\n]+/g) ?? [],
  };
}

/** A rule's prerequisites, a variable that is named for sources, or one call of a compiler. */
function listsSources(head: string, words: string[]): boolean {
  if (words.some((word) => /[;&|#`]|^(?!-).*=/.test(word))) return false;
  if (head === "\t") return COMPILER.test(words[0] ?? "");
  return RULE.test(head) || LIST_NAME.test(ASSIGNMENT.exec(head)?.[1] ?? "");
}
