import { posix } from "node:path";
import { isTestFile } from "../../kinds.ts";

const SOURCE = /^("?)(?!-)(?:[\w./-]|\$\(\w+\)|\$\{\w+\})+\.(?:c|cc|cpp|cxx|h|hh|hpp|o|s|S|f90|cu)\1$/;
const LIBRARY = /^-(l[\w+.-]+|pthread)$/;
const FROM_ROOT = /^\$\{(CMAKE|PROJECT)_SOURCE_DIR\}\//;

/** A variable whose name says that it lists sources or libraries. */
export const LIST_NAME = /((src|source|obj|object|header|hdr)s?|files|deps|libs|ldflags)(_|$)/i;

/** The words of a build file that a patch may add and remove: the product's sources, and libraries to link. */
export class Sources {
  readonly #folder: string;

  constructor(buildFile: string) {
    this.#folder = posix.dirname(buildFile);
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

  /** The judge's words, less the sources that the agent removed, and with those that it added after the last one. */
  graft(base: string[], judge: string[], agent: string[]): string[] {
    const [inBase, inJudge, inAgent] = [new Set(base), new Set(judge), new Set(agent)];
    const added = agent.filter((word) => this.isFree(word) && !inBase.has(word) && !inJudge.has(word));
    const end = judge.findLastIndex(isListed) + 1 || judge.length;
    const stays = (word: string): boolean => inAgent.has(word) || !inBase.has(word) || !this.isFree(word);
    return [...judge.slice(0, end).filter(stays), ...added, ...judge.slice(end)];
  }
}

export const isListed = (word: string): boolean => SOURCE.test(word) || LIBRARY.test(word);
