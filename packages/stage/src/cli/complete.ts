import type { Options } from "yargs";
import type { Command, OptionTable, Tool } from "./command.ts";

/** The first argument with which the completion scripts call a tool. Users keep copies of those, so it must stay. */
export const COMPLETE_FLAG = "--get-yargs-completions";

const nameOf = ({ usage }: Command): string => usage.split(" ")[0] ?? "";
const flagIn = (flags: OptionTable, word = ""): Options | undefined =>
  Object.entries(flags).find(([name, { alias }]) => word === `--${name}` || word === `-${alias}`)?.[1];
const takesValue = (option: Options | undefined): boolean => option !== undefined && option.type !== "boolean";
const choicesOf = (option: Options | undefined): string[] => (option?.choices ?? []).map(String);

/**
 * What may stand in place of the last word. With nothing, the shell offers file names. yargs's own answer knows
 * neither a default command's flags nor the tools beneath `sealane`, and offers flags where a file belongs.
 */
export async function completionsOf(tool: Tool, common: OptionTable, words: readonly string[]): Promise<string[]> {
  // bash makes three words of --format=html, and other shells one.
  const before = words.slice(words[0]?.split("/").at(-1) === tool.name ? 1 : 0, -1).filter((word) => word !== "=");
  const current = words.at(-1) ?? "";
  const inner = Object.entries(tool.tools ?? {}).find(([name]) => name === before[0]);
  if (inner) return completionsOf((await inner[1]()).tool, common, [...before, current]);

  const isValue = (index: number, flags: OptionTable): boolean => takesValue(flagIn(flags, before[index - 1]));
  const named = tool.commands.find((each) => before.some((word, at) => word === nameOf(each) && !isValue(at, common)));
  const { options = {}, positionals = {} } = named ?? tool.commands.find((each) => nameOf(each) === "$0") ?? {};
  const flags = { ...common, ...options };
  const operands = before.filter((word, index) => !word.startsWith("-") && !isValue(index, flags));

  const candidates = (): string[] => {
    const previous = before.at(-1) ?? "";
    if (/[<>]$/.test(previous)) return [];
    if (takesValue(flagIn(flags, previous))) return choicesOf(flagIn(flags, previous));
    const [flag, value] = current.split("=");
    if (value !== undefined) return choicesOf(flagIn(flags, flag)).map((choice) => `${flag}=${choice}`);
    if (current.startsWith("-")) return [...Object.keys(flags), "help", "version"].map((name) => `--${name}`);
    if (named) return choicesOf(Object.values(positionals)[operands.length - 1]);
    if (operands.length > 0) return [];
    const tools = before.length === 0 ? Object.keys(tool.tools ?? {}) : [];
    return [...tool.commands.map(nameOf).filter((name) => name !== "$0"), "completion", ...tools];
  };
  return candidates().filter((candidate) => candidate.startsWith(current));
}
