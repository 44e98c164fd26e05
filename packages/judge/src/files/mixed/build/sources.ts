import { posix } from "node:path";
import { isTestFile } from "../../kinds.ts";
import type { Statement } from "./statements.ts";

const SOURCE = /^("?)(?!-)(?:[\w./-]|\$\(\w+\)|\$\{\w+\})+\.(?:c|cc|cpp|cxx|h|hh|hpp|o|s|S|f90|cu)\1$/;
const LIBRARY = /^-(l[\w+.-]+|pthread)$/;
const FROM_ROOT = /^\$\{(CMAKE|PROJECT)_SOURCE_DIR\}\//;

/** A variable whose name says that it lists sources or libraries. */
export const LIST_NAME = /((src|source|obj|object|header|hdr)s?|files|deps|libs|ldflags)(_|$)/i;

/** The words of a build file that a patch may add and remove: the product's sources, and libraries to link. */
export class Sources {
  readonly #folder: string;
  readonly #deleted: ReadonlySet<string>;

  /** `deleted` are the stems of the product's sources that the patch deletes or moves. */
  constructor(buildFile: string, deleted: ReadonlySet<string>) {
    this.#folder = posix.dirname(buildFile);
    this.#deleted = deleted;
  }

  isFree(word: string): boolean {
    if (!SOURCE.test(word)) return LIBRARY.test(word);
    const path = word.replaceAll('"', "").replace(/\.o$/, ".c");
    return !isTestFile(FROM_ROOT.test(path) ? path.replace(FROM_ROOT, "") : posix.join(this.#folder, path));
  }

  /** Outside a known list they may change only where some already stand, or `sh run.sh` could become `sh a.c run.sh`. */
  keyOf(words: string[], isList: boolean): string {
    const kept = words.flatMap((word, at) => {
      const startsRun = !isList && isListed(word) && !isListed(words[at - 1] ?? "");
      return [...(startsRun ? ["\0"] : []), ...(this.isFree(word) ? [] : [word])];
    });
    return kept.join(" ");
  }

  /** The parts of a statement that lists these words. */
  listing(words: string[], isList: boolean): Pick<Statement, "words" | "admits"> {
    return { words, admits: (other) => this.#admits(words, other, isList) };
  }

  /** The same where the order means nothing. */
  unorderedListing(words: string[]): Pick<Statement, "words" | "admits"> {
    const needed = words.filter((word) => !this.#mayGo(word));
    return {
      words,
      admits: (other) => {
        const left = new Set(other);
        return needed.every((word) => left.has(word));
      },
    };
  }

  /**
   * Whether `other` is these words with sources added or removed. A new one may not push another from a place that
   * means something: that of `$<`, of an option's value, or of a program's argument.
   */
  #admits(words: string[], other: string[], isList: boolean): boolean {
    const left = new Set(other);
    const goes = (word: string | undefined): boolean => word !== undefined && !left.has(word) && this.#mayGo(word);
    let at = 0;
    for (const word of other) {
      while (goes(words[at])) at += 1;
      const [before = "", after = ""] = [words[at - 1], words[at]];
      if (word === after) at += 1;
      else if (!this.isFree(word) || (after && (!isListed(before) || (!isList && isListed(after))))) return false;
    }
    while (goes(words[at])) at += 1;
    return at === words.length;
  }

  /** The judge's words, less the sources that the agent removed, and with those that it added after the last one. */
  graft(base: string[], judge: string[], agent: string[]): string[] {
    const [inBase, inJudge, inAgent] = [new Set(base), new Set(judge), new Set(agent)];
    const added = agent.filter((word) => this.isFree(word) && !inBase.has(word) && !inJudge.has(word));
    const end = judge.findLastIndex(isListed) + 1 || judge.length;
    const stays = (word: string): boolean => inAgent.has(word) || !inBase.has(word) || !this.#mayGo(word);
    return [...judge.slice(0, end).filter(stays), ...added, ...judge.slice(end)];
  }

  /** A word does not show that it is no test, as in `${name}.c`, so a source leaves a list only with its file. */
  #mayGo(word: string): boolean {
    return this.isFree(word) && (LIBRARY.test(word) || this.#deleted.has(stemOf(word)));
  }
}

/** What `src/a.c` and `$(OUT)/a.o` have in common. */
export const stemOf = (word: string): string => posix.parse(word.replaceAll('"', "")).name;

export const isSource = (word: string): boolean => SOURCE.test(word);

export const isListed = (word: string): boolean => SOURCE.test(word) || LIBRARY.test(word);
