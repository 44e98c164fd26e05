import type { Versions } from "../merge.ts";
import { assignedBy, buildsTest, commandsOf, commandText, MAKES_TARGET } from "./cmake.ts";
import type { Sources } from "./sources.ts";
import { VARIABLE } from "./variables.ts";

type Command = ReturnType<typeof commandsOf>[number];

/** How many times its own length a file may gain. */
const GROWTH = 4;

export function restateCmake({ base, agent }: Versions, sources: Sources): string {
  const commands = withValuesInPlace(commandsOf(agent), new Set(base.match(/\w+/g)), agent.length * GROWTH);
  return withoutNewTests(commands, targetsOf(commandsOf(base)), sources)
    .map(({ text }) => text)
    .join("");
}

/** A new variable could be one that steers CMake or the tests. Its value, written where it is read, cannot. */
function withValuesInPlace(commands: Command[], known: ReadonlySet<string>, room: number): Command[] {
  const values = new Map<string, string>();
  const expand = (word: string): string[] => {
    const expanded = word.replace(VARIABLE, (reference, name: string) => {
      const value = values.get(name);
      room -= value?.length ?? 0;
      return value === undefined || room < 0 ? reference : value;
    });
    return expanded === word ? [word] : expanded.split("\0").filter(Boolean);
  };
  return commands.map((command) => {
    const words = command.words.flatMap(expand);
    const variable = words[0] === "find_library" ? words[1] : assignedBy(words);
    if (variable && !known.has(variable)) {
      const given = words.slice(words.indexOf(variable) + 1);
      if (words[0] === "find_library") values.set(variable, given.find((word) => word !== "NAMES") ?? "");
      else values.set(variable, `${words[0] === "list" ? `${values.get(variable) ?? ""}\0` : ""}${given.join("\0")}`);
    }
    return words.join(" ") === command.words.join(" ") ? command : { text: commandText(words), words };
  });
}

/** The first run lacks the patch's own tests, so their targets wait, with all that is said about them. */
function withoutNewTests(commands: Command[], oldTargets: ReadonlySet<string>, sources: Sources): Command[] {
  const targets = targetsOf(commands);
  const waiting = new Set(
    commands
      .filter(({ words }) => buildsTest(words, sources))
      .map(({ words: [, target = ""] }) => target)
      .filter((target) => targets.has(target) && !oldTargets.has(target)),
  );
  return commands.filter(({ words: [, ...args] }) => !args.some((word) => waiting.has(word)));
}

function targetsOf(commands: Command[]): Set<string> {
  return new Set(commands.flatMap(({ words: [name = "", target = ""] }) => (MAKES_TARGET.test(name) ? [target] : [])));
}
