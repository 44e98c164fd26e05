import type { Argv } from "yargs";
import type { Command, OptionTable } from "./command.ts";

export const COMMON_OPTIONS = {
  state: { type: "string", describe: "The state folder [SEALANE_STATE, or ./.sealane]" },
  quiet: { type: "boolean", alias: "q", describe: "Print no progress or hints" },
} as const satisfies OptionTable;

/** Tells yargs a command's operands, flags and examples. */
export function declare(parser: Argv, { options = {}, positionals = {}, examples }: Command): Argv {
  // Without nargs, yargs reads a lone "-" as no value.
  for (const [name, positional] of Object.entries(positionals)) parser.positional(name, positional).nargs(name, 1);
  return parser
    .options(withValues(options))
    .epilogue(examplesText(examples))
    .check((args) => findMisuse({ ...COMMON_OPTIONS, ...options }, args) ?? true);
}

/** Every flag but a switch needs a value. */
export function withValues(options: OptionTable): OptionTable {
  return Object.fromEntries(
    Object.entries(options).map(([name, option]) => [name, { ...option, requiresArg: option.type !== "boolean" }]),
  );
}

/** yargs's own two columns would break a long command, which could then not be pasted. */
export function examplesText(examples: Command["examples"]): string {
  return ["Examples:", ...examples.map(([line, meaning]) => `  # ${meaning}\n  ${line}`)].join("\n");
}

function findMisuse(options: OptionTable, args: Record<string, unknown>): string | undefined {
  for (const [name, { array, type }] of Object.entries(options)) {
    const values = [args[name]].flat();
    if (values.length > 1 && !array) return `Give --${name} once.`;
    // An unset variable in a script must not turn a check or a push off, or pick another state.
    if (values.includes("")) return `--${name} is empty.`;
    if (type !== "boolean" && values.includes(false)) return `There is no --no-${name}. Leave --${name} out.`;
  }
  return undefined;
}
