import type { InferredOptionTypes, Options, PositionalOptions } from "yargs";
import type { Session } from "./session.ts";

export type OptionTable = Record<string, Options>;

export type ArgumentsOf<Table extends OptionTable> = InferredOptionTypes<Table>;

export interface Command<Flags extends OptionTable = OptionTable, Operands extends OptionTable = OptionTable> {
  /** As yargs reads it: `$0` for the default command, or `cat <digest>`. */
  usage: string;
  summary: string;
  examples: [command: string, meaning: string][];
  options?: Flags;
  positionals?: Operands & Record<string, PositionalOptions>;
  /** Returns the exit code. A thrown error is printed, and exits by its code's kind. */
  run(args: ArgumentsOf<Flags> & ArgumentsOf<Operands>, session: Session): Promise<number>;
}

export interface Tool {
  name: string;
  summary: string;
  commands: Command[];
  /** Other tools, for help and completion. The launcher runs them for `<name> <tool>`. */
  tools?: Record<string, () => Promise<{ tool: Tool }>>;
}

/** Types a command's arguments from its own tables. */
export function command<const Flags extends OptionTable = {}, const Operands extends OptionTable = {}>(
  definition: Command<Flags, Operands>,
): Command {
  return definition as unknown as Command;
}

/** A tool that does one thing when it is given no subcommand. */
export function defineTool<const Flags extends OptionTable>(
  name: string,
  main: Omit<Command<Flags, {}>, "usage">,
  subcommands: Command[] = [],
): Tool {
  return { name, summary: main.summary, commands: [command({ usage: "$0", ...main }), ...subcommands] };
}
