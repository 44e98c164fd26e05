import { type Variables, variablesIn } from "./variables.ts";

const LINE = /(?:\\\r\n|\\[^]|[^\n])+\n?|\n/g;
const ASSIGNMENT = /^ *(?:(?:export|override) +){0,2}(\w+) *([:?+]*)=/;
const RULE = /^([^\s#:=][^#:=]*)::?(?![:=])/;
export const COMPILER = /^@?(\$[({](CC|CXX)[)}]|cc|gcc|[cg]\+\+|clang(\+\+)?)$/;

export interface Line {
  text: string;
  /** A recipe's tab, a variable with its operator, or a rule's targets. */
  head: string;
  words: string[];
  isRecipe: boolean;
  isRule: boolean;
  /** What it assigns, and what stands before the `=`. */
  variable: string;
  operator: string;
}

/** What the base's makefiles say. */
export interface MakeFacts extends Variables {
  /** All their names and parts of names. */
  names: string[];
}

export function makeFactsOf(files: string[]): MakeFacts {
  const statements = files.map(linesOf).flatMap((lines) =>
    lines.flatMap((line, at) => [
      { words: line.isRule ? [line.head] : [], takesPaths: false },
      { words: line.words, takesPaths: takesPaths(line, lines[at + 1]) },
    ]),
  );
  return { names: [...new Set(files.join("\n").match(/[\w-]+/g))], ...variablesIn(statements) };
}

export const linesOf = (file: string): Line[] => (file.match(LINE) ?? []).map(lineOf);

export function lineOf(text: string): Line {
  const isRecipe = text.startsWith("\t");
  const [head = "", variable = "", operator = ""] = isRecipe
    ? ["\t"]
    : (ASSIGNMENT.exec(text) ?? [RULE.exec(text)?.[0]]);
  const words =
    text
      .slice(head.length)
      .replace(/\\\r?\n/g, " ")
      .match(/[^ \t\r\n]+/g) ?? [];
  return { text, head, words, isRecipe, isRule: RULE.test(head), variable, operator };
}

/** It holds no second command, no comment and no setting of a variable. */
export const isPlain = ({ words }: Line): boolean => !words.some((word) => /[;&|#`]|^(?!-).*=/.test(word));

/** One call of a compiler that makes one program. Otherwise two sources of one name could write the same object. */
export function links(line: Line | undefined): boolean {
  if (!line?.isRecipe || !isPlain(line)) return false;
  return COMPILER.test(line.words[0] ?? "") && line.words.includes("-o") && !line.words.includes("-c");
}

/** Whether its words go, as they are, to such a call. */
export function takesPaths(line: Line, next: Line | undefined): boolean {
  return links(line.isRule ? next : line) && !callsFunction(line);
}

export const callsFunction = ({ text }: Line): boolean => /\$[({][\w-]+\s/.test(text);
