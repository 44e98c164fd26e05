import {
  callsFunction,
  COMPILER,
  isPlain,
  type Line,
  lineOf,
  linesOf,
  links,
  type MakeFacts,
  takesPaths,
} from "./make-lines.ts";
import { objectRuleTeller } from "./make-rules.ts";
import { isListed, LIST_NAME, type Place, type Sources } from "./sources.ts";
import type { Grammar, Statement } from "./statements.ts";
import { variableOf } from "./variables.ts";

// After a tab a comment is a recipe, and in a `define` make expands it.
const SAYS_NOTHING = /^( [ \t]*)?(#[^$\\\n]*)?\r?\n?$/;
const FILE_TOOL = /^@?(\$[({](AR|RM)[)}]|ar|rm)$/;
const NEW_LIST = /^\w+ \+= $/;
const LINK_VARIABLE = /LIBS$|^LDFLAGS$/;
const LIBRARIES_VARIABLE = /^(LD)?LIBS$/;
const WHOLE_VARIABLE = /(?<=\s\$[({])\w+(?=[)}](?!\S))|(?<=wildcard \$[({])\w+(?=[)}])/g;
const RULE_LENGTH = 300;

export function make(sources: Sources, facts: MakeFacts): Grammar {
  const [names, pathVariables] = [new Set(facts.names), new Set(facts.paths)];
  const placeOf = (line: Line, next?: Line): Place => ({
    isList: listsSources(line),
    takesPaths: takesPaths(line, next) || (pathVariables.has(line.variable) && !callsFunction(line)),
  });
  return {
    statementsOf(file) {
      let rule = "";
      let newLists: Statement[] = [];
      const lines = linesOf(file);
      const [included, withFlags] = [includedVariables(lines), variablesWithFlags(lines)];
      const isOfObjectRule = objectRuleTeller(sources, names);
      const assignments = new Map<string, Statement[]>();
      return lines.map((line, at) => {
        const { text, head, words, isRecipe, variable, operator } = line;
        if (SAYS_NOTHING.test(text)) return { text, key: "" };
        const compilesNewSource = isOfObjectRule(line);
        // An assignment would end a recipe that goes on after it.
        if (isRecipe) for (const each of newLists.splice(0)) each.mayBeNew = false;
        else if (line.isRule) [rule, newLists] = [head.slice(0, RULE_LENGTH), []];
        // Nor may it keep a default from applying.
        if (operator === "?") for (const each of assignments.get(variable)?.splice(0) ?? []) each.mayBeNew = false;

        const place = placeOf(line, lines[at + 1]);
        if (included.has(variable) || (!place.isList && !words.some(isListed)))
          return { text, key: `${isRecipe ? rule : ""}\n${text.replace(/\n$/, "")}` };
        const subject = isRecipe ? `${rule}\t${words[0]}` : head.replace(/^ *(\w+) */, "$1 ");
        const keyed = links(line) ? words.filter((word) => !readsLibraries(word)) : words;
        const key = `${subject} ${sources.keyOf(keyed, place)}`;
        const admits = (other: string[]): boolean => {
          const gained = gainedLibraries(line, other);
          return sources.admits(words, gained && !withFlags.has(gained) ? other.slice(0, -1) : other, place);
        };
        const isNewList = place.isList && NEW_LIST.test(key) && sources.mayAllCome(words, place);
        const statement = { text, key, subject, mayBeNew: isNewList || compilesNewSource, words, admits };
        if (isNewList) {
          newLists.push(statement);
          if (!assignments.has(variable)) assignments.set(variable, []);
          assignments.get(variable)?.push(statement);
        }
        return statement;
      });
    },
    /** A new `LIBS =` could overwrite what another file or the command sets, and `LIBS +=` cannot. */
    restate({ base, judge, agent }) {
      const assigned = new Set(linesOf(`${base}\n${judge}`).map(({ variable }) => variable));
      const restated = linesOf(agent).map(({ text, head, variable }) =>
        LINK_VARIABLE.test(variable) && !assigned.has(variable) ? `${variable} +=${text.slice(head.length)}` : text,
      );
      return restated.join("");
    },
    graft(versions) {
      const [base, judge, agent] = [lineOf(versions.base), lineOf(versions.judge), lineOf(versions.agent)];
      const grafted = sources.graft({ base: base.words, judge: judge.words, agent: agent.words }, placeOf(judge));
      const words = grafted.join(" ");
      return words === judge.words.join(" ") ? versions.judge : `${judge.head}${judge.isRecipe ? "" : " "}${words}\n`;
    },
  };
}

/** make reads the files that these name as makefiles, whatever they are called. */
function includedVariables(lines: Line[]): Set<string> {
  const includes = lines.map(({ text }) => (/^ *[-s]?include\s/.test(text) ? text : "")).join("");
  return new Set(["MAKEFILES", ...(includes.match(WHOLE_VARIABLE) ?? [])]);
}

function variablesWithFlags(lines: Line[]): Set<string> {
  return new Set(lines.flatMap(({ variable, words }) => (variable && !words.every(isListed) ? [variable] : [])));
}

const readsLibraries = (word: string): boolean => LIBRARIES_VARIABLE.test(variableOf(word) ?? "");

/** The name of the `$(LDLIBS)` that `other` ends with, where this line links without it. */
function gainedLibraries(line: Line, other: string[]): string | undefined {
  const last = other.at(-1) ?? "";
  return readsLibraries(last) && links(line) && !line.words.includes(last) ? variableOf(last) : undefined;
}

/** A rule's prerequisites, a variable that is named for sources, or one call of a compiler. */
function listsSources(line: Line): boolean {
  const [program = ""] = line.words;
  if (!isPlain(line)) return false;
  return line.isRecipe
    ? COMPILER.test(program) || FILE_TOOL.test(program)
    : line.isRule || LIST_NAME.test(line.variable);
}
