import { posix } from "node:path";
import { isTestFile } from "../../kinds.ts";
import type { Statement } from "./statements.ts";
import { VARIABLE } from "./variables.ts";

const SOURCE = /^("?)(?!-)(?:[\w./-]|\$\(\w+\)|\$\{\w+\})+\.(?:c|cc|cpp|cxx|h|hh|hpp|o|s|S|f90|cu)\1$/;
const LIBRARY = /^-(l[\w+.-]+|pthread)$/;
const FROM_ROOT = /^\$\{(CMAKE|PROJECT)_SOURCE_DIR\}\//;
const FROM_HERE = /^\$\{CMAKE_CURRENT_(SOURCE|LIST)_DIR\}\//;
// Its paths start from the folder of whichever file includes it.
const INCLUDED_FILE = /\.(mk|cmake(\.in)?)$/;

/** A variable whose name says that it lists sources or libraries. */
export const LIST_NAME = /((src|source|obj|object|header|hdr)s?|files|deps|libs|ldflags)(_|$)/i;

/** The product's files that a patch adds and deletes, and how to tell the judge's from them. */
export interface Patch {
  added: ReadonlySet<string>;
  deleted: ReadonlySet<string>;
  deletedStems: ReadonlySet<string>;
  judgeStems: ReadonlySet<string>;
  isJudges(path: string): boolean;
}

/** What a statement does with its words. */
export interface Place {
  /** It is known to list sources. */
  isList: boolean;
  /** Each is a file that gets built. Elsewhere `a.c` may stand for `tests/a.c`, or name a test to leave out. */
  takesPaths: boolean;
}

export const UNKNOWN_PLACE: Place = { isList: false, takesPaths: false };

/** The words of a build file that a patch may add and remove: the product's sources, and libraries to link. */
export class Sources {
  readonly #buildFile: string;
  readonly #patch: Patch;
  readonly #folderVariables: ReadonlySet<string>;

  constructor(buildFile: string, patch: Patch, folderVariables: string[] = []) {
    this.#buildFile = buildFile;
    this.#patch = patch;
    this.#folderVariables = new Set(folderVariables);
  }

  /** Whether a patch may write this word where the judge's file has none. */
  #mayCome(word: string, place: Place): boolean {
    if (!this.#isFree(word)) return false;
    if (LIBRARY.test(word)) return true;
    const path = this.#fileAt(word, place);
    if (path) return !this.#patch.isJudges(path);
    return this.#hasOnlyFolderVariables(word) && !this.#patch.judgeStems.has(stemOf(word));
  }

  /** The same for all the sources of a new statement. */
  mayAllCome(words: string[], place: Place): boolean {
    return words.every((word) => !isSource(word) || this.#mayCome(word, place));
  }

  /** Outside a known list they may change only where some already stand, or `sh run.sh` could become `sh a.c run.sh`. */
  keyOf(words: string[], { isList }: Place): string {
    const kept = words.flatMap((word, at) => {
      const startsRun = !isList && isListed(word) && !isListed(words[at - 1] ?? "");
      return [...(startsRun ? ["\0"] : []), ...(this.#isFree(word) ? [] : [word])];
    });
    return kept.join(" ");
  }

  /**
   * Whether `other` is these words with sources added, moved or removed. A new one may not push another from a place
   * that means something: that of `$<`, of an option's value, or of a program's argument.
   */
  #admits(words: string[], other: string[], place: Place): boolean {
    const left = new Set(other);
    const goes = (word: string | undefined): boolean => word !== undefined && !left.has(word) && this.#mayGo(word);
    let at = 0;
    for (const word of other) {
      while (goes(words[at])) at += 1;
      const [before = "", after = ""] = [words[at - 1], words[at]];
      const pushes = after && (!isListed(before) || (!place.isList && isListed(after)));
      if (word === after || this.#isMove(after, word, place)) at += 1;
      else if (pushes || !this.#mayCome(word, place)) return false;
    }
    while (goes(words[at])) at += 1;
    return at === words.length;
  }

  /** The same where the order means nothing. */
  admitsUnordered(words: string[], other: string[]): boolean {
    const [old, left] = [new Set(words), new Set(other)];
    return (
      words.every((word) => left.has(word) || this.#mayGo(word)) &&
      other.every((word) => old.has(word) || this.#mayCome(word, UNKNOWN_PLACE))
    );
  }

  /** The parts of a statement that lists these words. */
  listing(words: string[], place: Place): Pick<Statement, "words" | "admits"> {
    return { words, admits: (other) => this.#admits(words, other, place) };
  }

  /** The judge's words, less the sources that the agent removed, and with those that it added after the last one. */
  graft({ base, judge, agent }: Record<"base" | "judge" | "agent", string[]>, place: Place): string[] {
    const [inBase, inJudge, inAgent] = [new Set(base), new Set(judge), new Set(agent)];
    const added = agent.filter((word) => !inBase.has(word) && !inJudge.has(word) && this.#mayCome(word, place));
    const byName = new Map(added.map((word) => [posix.basename(word), word]));
    const moved = new Set<string>();
    const keep = (word: string): string[] => {
      if (inAgent.has(word) || !inBase.has(word)) return [word];
      const namesake = byName.get(posix.basename(word)) ?? "";
      if (!this.#isMove(word, namesake, place)) return this.#mayGo(word) ? [] : [word];
      moved.add(namesake);
      return [namesake];
    };
    const end = judge.findLastIndex(isListed) + 1 || judge.length;
    const kept = judge.slice(0, end).flatMap(keep);
    return [...kept, ...added.filter((word) => !moved.has(word)), ...judge.slice(end)];
  }

  #isFree(word: string): boolean {
    return isSource(word) ? !isTestFile(this.#pathOf(word).replace(/\.o$/, ".c")) : LIBRARY.test(word);
  }

  /** A word does not show that it is no test, as in `${name}.c`, so a source leaves a list only with its file. */
  #mayGo(word: string): boolean {
    const { deletedStems, judgeStems } = this.#patch;
    if (!this.#isFree(word)) return false;
    return LIBRARY.test(word) || (deletedStems.has(stemOf(word)) && !judgeStems.has(stemOf(word)));
  }

  #isMove(from: string, to: string, place: Place): boolean {
    if (posix.basename(to) !== posix.basename(from)) return false;
    return this.#patch.deleted.has(this.#fileAt(from, place)) && this.#patch.added.has(this.#fileAt(to, place));
  }

  /** Any other variable may expand to flags, or to the names of tests. */
  #hasOnlyFolderVariables(word: string): boolean {
    return [...word.matchAll(VARIABLE)].every(
      ({ 0: text, 1: name = "", index }) =>
        word[index + text.length] === "/" && (/dir$/i.test(name) || this.#folderVariables.has(name)),
    );
  }

  /** The one file that a word can mean there. Empty if that is not known. */
  #fileAt(word: string, { takesPaths }: Place): string {
    if (!takesPaths || !isSource(word) || INCLUDED_FILE.test(this.#buildFile)) return "";
    // An object may be built from any source of its stem.
    const isVague = /\$|^\/|\.o$/.test(word.replaceAll('"', "").replace(FROM_ROOT, "").replace(FROM_HERE, ""));
    return isVague ? "" : this.#pathOf(word);
  }

  #pathOf(word: string): string {
    const path = word.replaceAll('"', "");
    if (FROM_ROOT.test(path)) return posix.normalize(path.replace(FROM_ROOT, ""));
    return posix.join(posix.dirname(this.#buildFile), path.replace(FROM_HERE, ""));
  }
}

/** What `src/a.c` and `$(OUT)/a.o` have in common. */
export const stemOf = (word: string): string => posix.parse(word.replaceAll('"', "")).name;

export const isSource = (word: string): boolean => SOURCE.test(word);

export const isHeader = (word: string): boolean => /\.h(h|pp)?$/.test(word);

export const isListed = (word: string): boolean => SOURCE.test(word) || LIBRARY.test(word);
