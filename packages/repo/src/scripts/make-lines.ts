const LINE = /(?:\\\r\n|\\[^]|[^\n])+\n?|\n/g;
const ASSIGNMENT = /^ *(?:(?:export|override) +){0,2}(\w+)(?:[ \t]|\\\r?\n)*([:?+]*)=/;
const RULE = /^([^\s#:=][^#:=]*)::?(?![:=])/;
const INCLUDE = /^ *[-s]?include\s/;

/** One line of a makefile, with the lines that continue it. */
export interface MakeLine {
  text: string;
  /** A recipe's tab, a variable with its operator, or a rule's targets. */
  head: string;
  words: string[];
  isRecipe: boolean;
  isRule: boolean;
  isInclude: boolean;
  /** What it assigns, and what stands before the `=`. */
  variable: string;
  operator: string;
}

export const joined = (text: string): string => text.replace(/\\\r?\n/g, " ");

export const makeLinesOf = (file: string): MakeLine[] => (file.match(LINE) ?? []).map(makeLineOf);

export function makeLineOf(text: string): MakeLine {
  const isRecipe = text.startsWith("\t");
  const [head = "", variable = "", operator = ""] = isRecipe
    ? ["\t"]
    : (ASSIGNMENT.exec(text) ?? [RULE.exec(text)?.[0]]);
  const words = joined(text.slice(head.length)).match(/[^ \t\r\n]+/g) ?? [];
  return { text, head, words, isRecipe, isRule: RULE.test(head), isInclude: INCLUDE.test(text), variable, operator };
}
