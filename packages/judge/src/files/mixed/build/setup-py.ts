import type { Sources } from "./sources.ts";
import type { Grammar } from "./statements.ts";

const STRING = /"(?:[\w .,;<>=!~*/[\]-]|'[\w.]+')+"|'[\w .,;<>=!~*/[\]-]+'/g;
/** A list of plain strings, which can run nothing. */
const LIST = new RegExp(`\\[(?:[ \\t\\n,]|\\r\\n|${STRING.source}|#[\\w .,:/()-]*(?=\\r?\\n)){0,5000}\\]`, "g");
const LINE = new RegExp(`(?:${LIST.source}|[^\\n])+\\n?|\\n`, "g");
const FREE_ARGUMENT = new RegExp(
  `\\b(install_requires|packages|py_modules) ?= ?${LIST.source}|\\b(version) ?= ?(["'])[\\w.+-]+\\3`,
  "g",
);

export function setupPy(sources: Sources): Grammar {
  const withoutSources = (list: string): string => {
    const words = stringsIn(list);
    return words.some((word) => sources.isFree(word)) ? `[${sources.keyOf(words, false)}]` : list;
  };
  return {
    statementsOf: (file) =>
      (file.match(LINE) ?? []).map((text) => {
        const rest = text.replace(FREE_ARGUMENT, "$1$2=\0");
        const key = rest.replace(LIST, withoutSources).trimEnd();
        const words = (rest.match(LIST) ?? []).flatMap(stringsIn);
        return { text, key, mayBeNew: /^ +\w+=\0,$/.test(key), ...sources.unorderedListing(words) };
      }),
  };
}

const stringsIn = (list: string): string[] => (list.match(STRING) ?? []).map((each) => each.slice(1, -1));
