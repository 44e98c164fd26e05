import { BUILD, EXIT_CODES, exitCodeFor, printable, problemOf } from "@sealane/records";
import yargs, { type Argv } from "yargs";
import type { Command, Tool } from "./command.ts";
import { COMPLETE_FLAG, completionsOf } from "./complete.ts";
import { completionScript } from "./completion-script.ts";
import { COMMON_OPTIONS, declare, examplesText, withValues } from "./declare.ts";
import { type CommonArguments, Session } from "./session.ts";

/** Runs a tool's command line, and returns its exit code. */
export async function main(tool: Tool, argv: string[]): Promise<number> {
  if (argv[0] === COMPLETE_FLAG) {
    const completions = await completionsOf(tool, COMMON_OPTIONS, argv.slice(1));
    process.stdout.write(completions.map((word) => `${word}\n`).join(""));
    return 0;
  }

  let exitCode = 0;
  const parser = yargs(argv)
    .scriptName(tool.name)
    .detectLocale(false)
    .parserConfiguration({ "camel-case-expansion": false, "dot-notation": false, "greedy-arrays": false })
    .usage(tool.summary)
    .options(withValues(COMMON_OPTIONS))
    .version(BUILD.version)
    .alias("help", "h")
    .wrap(Math.min(process.stdout.columns ?? 110, 110))
    .strict()
    .exitProcess(false)
    .fail(false);

  skipHelpLayout(parser);
  for (const each of tool.commands) {
    parser.command(
      each.usage,
      each.summary,
      (subparser) => declare(subparser, each),
      async (args) => void (exitCode = await execute(tool, each, args)),
    );
  }
  // Not yargs's own completion command, which a default command would take for a stray argument.
  parser.command("completion", "Print a completion script for your shell", {}, () => {
    process.stdout.write(completionScript(tool.name, Object.keys(tool.tools ?? {})));
  });
  for (const name of Object.keys(tool.tools ?? {})) {
    // The launcher runs a tool that is named first, so here it was not. Doing nothing would look like success.
    const refuse = (): never => {
      throw new Error(`Put ${name} first, and its options after it.`);
    };
    parser.command(name, `The same as the ${name} executable`, (subparser) => subparser.strict(false), refuse);
  }
  if (!tool.commands.some(({ usage }) => usage.startsWith("$0"))) {
    // With no default command to bring examples, the help shows the first of each command's.
    const examples = tool.commands.flatMap((each) => each.examples.slice(0, 1));
    parser.demandCommand(1, "Name a command.").epilogue(examplesText(examples));
  }

  try {
    // yargs drops what follows, be it a command, a file or a check that was asked for.
    if (argv.slice(0, -1).includes("--")) throw new Error("Nothing may follow --. Leave it out.");
    await parser.parseAsync();
  } catch (error) {
    process.stderr.write(`${tool.name}: ${printable(problemOf(error).message)}\nSee ${tool.name} --help.\n`);
    return EXIT_CODES.input;
  }
  return exitCode;
}

// yargs lays out the whole help after it starts any subcommand, in case that fails. That costs a tenth of a job.
function skipHelpLayout(parser: Argv): void {
  const internals = parser as unknown as { getInternalMethods(): { getUsageInstance(): object } };
  Object.assign(internals.getInternalMethods().getUsageInstance(), { cacheHelpMessage: () => undefined });
}

async function execute(tool: Tool, { run }: Command, args: CommonArguments & Record<string, unknown>): Promise<number> {
  const session = new Session(tool.name, args);
  try {
    const exitCode = await run(args, session).finally(() => session.close());
    return session.stoppedWith ?? exitCode;
  } catch (error) {
    const { code, message } = problemOf(session.signal.reason ?? error);
    session.complain(`${code}: ${message}`);
    return session.stoppedWith ?? exitCodeFor(code);
  }
}
