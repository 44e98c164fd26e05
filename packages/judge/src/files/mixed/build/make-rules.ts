import { anyOf } from "../../../any-of.ts";
import { COMPILER, isPlain, type Line } from "./make-lines.ts";
import { isSource, type Sources, stemOf, UNKNOWN_PLACE } from "./sources.ts";

const OPENS_BLOCK = /^ *(ifn?(def|eq)|((export|override) +){0,2}define)\b/;
const CLOSES_BLOCK = /^ *end(if|ef)\b/;
const GOAL = /^\w[\w./-]* *:$/;
// None of these runs a program or names a file to write.
const COMPILING_WORD = anyOf(
  /^(-c|-g|-fPIC|\$<|\$[({](C|CPP|CXX)FLAGS[)}])$/,
  /^-([IDO][\w./=-]+|W[\w=-]+|std=[\w+]+)$/,
);

/**
 * Is shown each line in turn, and tells those of a rule that only compiles a new source to its own object.
 * `names` are those in the base's makefiles.
 */
export function objectRuleTeller(sources: Sources, names: ReadonlySet<string>): (line: Line) => boolean {
  const affixes = [...names].filter((name) => /^[_-]\w|\w[_-]$/.test(name));
  // The base may make an object of this name from a test, as in `%_runner.o`, and the last rule wins.
  const isNamed = (name: string): boolean =>
    names.has(name) || affixes.some((affix) => name.startsWith(affix) || name.endsWith(affix));
  const mayCome = (word: string): boolean => isSource(word) && sources.mayCome(word, UNKNOWN_PLACE);
  let [depth, hasGoal, object, stem] = [0, false, "", ""];
  const isItsSource = (word = ""): boolean => mayCome(word) && stemOf(word) === stem;

  const onlyCompiles = ([program = "", ...args]: string[]): boolean => {
    const output = args.findIndex((word, at) => word === "-o" && ["$@", object].includes(args[at + 1] ?? ""));
    const rest = output < 0 ? args : args.toSpliced(output, 2);
    return (
      COMPILER.test(program) &&
      rest.includes("-c") &&
      rest.every((word) => COMPILING_WORD.test(word) || isItsSource(word))
    );
  };

  return (line) => {
    const { text, head, words } = line;
    depth += Number(OPENS_BLOCK.test(text)) - Number(CLOSES_BLOCK.test(text));
    if (line.isRecipe) return object !== "" && onlyCompiles(words);
    if (!line.isRule) return false;
    object = head.slice(0, -1).trimEnd();
    stem = stemOf(object);
    const isOwn = object.endsWith(".o") && mayCome(object) && sources.isAdded(object) && !isNamed(stem);
    // The first rule is what a bare `make` builds.
    if (!hasGoal || depth !== 0 || !isOwn || !isItsSource(words[0]) || !words.every(mayCome)) object = "";
    hasGoal ||= depth === 0 && GOAL.test(head) && isPlain(line);
    return object !== "";
  };
}
