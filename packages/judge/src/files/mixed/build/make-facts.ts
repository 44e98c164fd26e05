import { type MakeLine, makeLinesOf } from "@sealane/repo";
import { type Variables, variablesIn } from "./variables.ts";

export const COMPILER = /^@?(\$[({](CC|CXX)[)}]|cc|gcc|[cg]\+\+|clang(\+\+)?)$/;

/** How the base's makefiles use their variables. */
export function makeFactsOf(files: string[]): Variables {
  const statements = files.map(makeLinesOf).flatMap((lines) =>
    lines.flatMap((line, at) => [
      { words: line.isRule ? [line.head] : [], takesPaths: false },
      { words: line.words, takesPaths: takesPaths(line, lines[at + 1]) },
    ]),
  );
  return variablesIn(statements);
}

/** It holds no second command, no comment and no setting of a variable. */
export const isPlain = ({ words }: MakeLine): boolean => !words.some((word) => /[;&|#`]|^(?!-).*=/.test(word));

/** One call of a compiler that makes one program. Otherwise two sources of one name could write the same object. */
function links(line: MakeLine | undefined): boolean {
  if (!line?.isRecipe || !isPlain(line)) return false;
  return COMPILER.test(line.words[0] ?? "") && line.words.includes("-o") && !line.words.includes("-c");
}

/** Whether its words go, as they are, to such a call. */
export function takesPaths(line: MakeLine, next: MakeLine | undefined): boolean {
  return links(line.isRule ? next : line) && !callsFunction(line);
}

export const callsFunction = ({ text }: MakeLine): boolean => /\$[({][\w-]+\s/.test(text);
