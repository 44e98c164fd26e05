import { type MakeLine, makeLineOf, makeLinesOf } from "@sealane/repo";
import { callsFunction, COMPILER, isPlain, takesPaths } from "./make-facts.ts";
import { isListed, LIST_NAME, type Place, type Sources } from "./sources.ts";
import type { Grammar, Statement } from "./statements.ts";
import type { Variables } from "./variables.ts";

// After a tab a comment is a recipe, and in a `define` make expands it.
const SAYS_NOTHING = /^( [ \t]*)?(#[^$\\\n]*)?\r?\n?$/;
const FILE_TOOL = /^@?(\$[({](AR|RM)[)}]|ar|rm)$/;
const NEW_LIST = /^\w+ \+= $/;
const LINK_VARIABLE = /LIBS$|^LDFLAGS$/;
const WHOLE_VARIABLE = /(?<=\s\$[({])\w+(?=[)}](?!\S))|(?<=wildcard \$[({])\w+(?=[)}])/g;
const RULE_LENGTH = 300;

export function make(sources: Sources, facts: Variables): Grammar {
  const pathVariables = new Set(facts.paths);
  const placeOf = (line: MakeLine, next?: MakeLine): Place => ({
    isList: listsSources(line),
    takesPaths: takesPaths(line, next) || (pathVariables.has(line.variable) && !callsFunction(line)),
  });
  return {
    statementsOf(file) {
      let rule = "";
      let newLists: Statement[] = [];
      const lines = makeLinesOf(file);
      const included = includedVariables(lines);
      const assignments = new Map<string, Statement[]>();
      return lines.map((line, at) => {
        const { text, head, words, isRecipe, variable, operator } = line;
        if (SAYS_NOTHING.test(text)) return { text, key: "" };
        // An assignment would end a recipe that goes on after it.
        if (isRecipe) for (const each of newLists.splice(0)) each.mayBeNew = false;
        else if (line.isRule) [rule, newLists] = [head.slice(0, RULE_LENGTH), []];
        // Nor may it keep a default from applying.
        if (operator === "?") for (const each of assignments.get(variable)?.splice(0) ?? []) each.mayBeNew = false;

        const place = placeOf(line, lines[at + 1]);
        if (included.has(variable) || (!place.isList && !words.some(isListed)))
          return { text, key: `${isRecipe ? rule : ""}\n${text.replace(/\n$/, "")}` };
        const subject = isRecipe ? `${rule}\t${words[0]}` : head.replace(/^ *(\w+) */, "$1 ");
        const key = `${subject} ${sources.keyOf(words, place)}`;
        const isNewList = place.isList && NEW_LIST.test(key) && sources.mayAllCome(words, place);
        const statement = { text, key, subject, mayBeNew: isNewList, ...sources.listing(words, place) };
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
      const assigned = new Set(makeLinesOf(`${base}\n${judge}`).map(({ variable }) => variable));
      const restated = makeLinesOf(agent).map(({ text, head, variable }) =>
        LINK_VARIABLE.test(variable) && !assigned.has(variable) ? `${variable} +=${text.slice(head.length)}` : text,
      );
      return restated.join("");
    },
    graft(versions) {
      const [base, judge, agent] = [makeLineOf(versions.base), makeLineOf(versions.judge), makeLineOf(versions.agent)];
      const grafted = sources.graft({ base: base.words, judge: judge.words, agent: agent.words }, placeOf(judge));
      const words = grafted.join(" ");
      return words === judge.words.join(" ") ? versions.judge : `${judge.head}${judge.isRecipe ? "" : " "}${words}\n`;
    },
  };
}

/** make reads the files that these name as makefiles, whatever they are called. */
function includedVariables(lines: MakeLine[]): Set<string> {
  const includes = lines.map(({ text, isInclude }) => (isInclude ? text : "")).join("");
  return new Set(["MAKEFILES", ...(includes.match(WHOLE_VARIABLE) ?? [])]);
}

/** A rule's prerequisites, a variable that is named for sources, or one call of a compiler. */
function listsSources(line: MakeLine): boolean {
  const [program = ""] = line.words;
  if (!isPlain(line)) return false;
  return line.isRecipe
    ? COMPILER.test(program) || FILE_TOOL.test(program)
    : line.isRule || LIST_NAME.test(line.variable);
}
