/** Where setup puts what the project does not install itself. */
export const TOOLS = "$HOME/tools";

const WORD = /&&|\|\||[;|&\n]|(?:\\.|'[^']*'|"[^"]*"|>&|[^\s;|&'"\\])+/g;
const OWN_OPTION = /^(--(test-)?reporters?(-destination|-options?)?|--outputFile(\.\w+)?|-R)(=|$)/;
const STOPS_EARLY_OR_NEVER = /^(--(bail|fail-fast|watch|watchAll)(=|$)|-b$|--tap$)/;
const LINTER = /^(eslint|xo|(semi|ts-)?standard|prettier|biome|oxlint|jshint|tsd|attw|publint)\b|^tsc .*--noEmit/;
const LINT_SCRIPT = /(^|[:_-])(lint|format|style|types|typecheck|typescript)($|[:_-])/;
const WRAPPER = /^(nyc|c8|npx|cross-env)$/;

const nodeTest = (program: string) => (args: string, report: string) =>
  `${program} --test-reporter=spec --test-reporter-destination=stdout --test-reporter=tap --test-reporter-destination=${report} ${args}`;

/** Each runner's command, from the arguments that the project gives it. */
const RUNNERS = new Map<string, (args: string, report: string) => string>([
  ["node", nodeTest("node")],
  ["tsx", nodeTest("tsx")],
  [
    "vitest",
    (args, report) =>
      `vitest run --reporter=default --reporter=junit --outputFile.junit=${report} ${args.replace(/^(run|watch|dev)( |$)/, "")}`,
  ],
  [
    "jest",
    (args, report) =>
      `JEST_JUNIT_OUTPUT_FILE=${report} JEST_JUNIT_ADD_FILE_ATTRIBUTE=true JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true jest --reporters=default --reporters="${TOOLS}/node_modules/jest-junit" --ci ${args}`,
  ],
  ["mocha", (args, report) => `mocha --reporter xunit --reporter-options output=${report} ${args}`],
  ["ava", (args, report) => `ava --tap ${args} > ${report}`],
  ["tape", (args, report) => `tape ${args} > ${report}`],
]);

interface Step {
  words: string[];
  isLint: boolean;
}

interface Call {
  runner: string;
  command(report: string): string;
}

/**
 * package.json's test script, with each runner told to write a report. Builds before a runner are kept. Linters, and
 * what follows the last runner, are left out: they give no report, and many need the network.
 */
export function reportingScript(
  scripts: Record<string, unknown>,
): { command: string; runners: string[]; leftOut: string[] } | undefined {
  const steps = stepsOf("test", scripts, new Set());
  const calls = steps.map(({ words }) => callIn(words));
  const last = calls.findLastIndex(Boolean);
  if (last === -1 || steps.slice(0, last + 1).some(({ words }) => words.includes("||") || words.includes("&")))
    return undefined;

  const runners = calls.flatMap((call) => call?.runner ?? []);
  const isSeveral = runners.length > 1;
  const kept = isSeveral ? ['mkdir "$REPORT"'] : [];
  const leftOut: string[] = [];
  steps.forEach(({ words, isLint }, at) => {
    const [call, line] = [calls[at], words.join(" ")];
    // A failure, which the job may allow, must not keep the later runners' tests out of the report.
    if (call && isSeveral) kept.push(`{ ${call.command(`"$REPORT/${at}.xml"`)} || failed=$?; }`);
    else if (call) kept.push(call.command('"$REPORT"'));
    else (at > last || isLint || LINTER.test(line) ? leftOut : kept).push(line);
  });
  if (isSeveral) kept.push('exit "${failed:-0}"');
  return { command: kept.join(" && "), runners, leftOut };
}

/** A script's steps, with those of its hooks and of the scripts that it runs in their place. Each script counts once. */
function stepsOf(name: string, scripts: Record<string, unknown>, seen: Set<string>, extra: string[] = []): Step[] {
  const script = scripts[name];
  const key = [name, ...extra].join(" ");
  if (typeof script !== "string" || seen.has(key) || seen.size >= 100) return [];
  seen.add(key);
  const lines: string[][] = [[]];
  for (const word of script.match(WORD) ?? []) {
    if (/^(&&|;|\n)$/.test(word)) lines.push([]);
    else lines.at(-1)?.push(word);
  }
  lines.at(-1)?.push(...extra);
  const own = lines.flatMap((words): Step[] => {
    const [program = "", called = "", ...rest] = words.filter((word) => !/^(run|--run|-s|--silent|--)$/.test(word));
    if (/^(npm|pnpm|yarn|node)$/.test(program) && Object.hasOwn(scripts, called) && isScriptCall(words))
      return stepsOf(called, scripts, seen, rest);
    return words.length > 0 ? [{ words, isLint: false }] : [];
  });
  const steps = [...stepsOf(`pre${name}`, scripts, seen), ...own, ...stepsOf(`post${name}`, scripts, seen)];
  return LINT_SCRIPT.test(name) ? steps.map(({ words }) => ({ words, isLint: true })) : steps;
}

function isScriptCall(words: string[]): boolean {
  return (words[0] !== "node" || words[1] === "--run") && !words.some((word) => /^(-w$|--workspace)/.test(word));
}

/** Keeps the variables, and drops a coverage wrapper and whatever the output is piped to. */
function callIn(line: string[]): Call | undefined {
  const end = line.findIndex((word) => /^(\||1?>)/.test(word));
  const words = end === -1 ? line : line.slice(0, end);
  const start = words.findIndex((word) => word !== "cross-env" && !/^\w+=/.test(word));
  const isRunner = (word: string): boolean =>
    RUNNERS.has(word) && (!/^(node|tsx)$/.test(word) || words.includes("--test"));
  const at = WRAPPER.test(words[start] ?? "") ? words.findIndex(isRunner) : start;
  const runner = words[at] ?? "";
  const write = RUNNERS.get(runner);
  if (!write || !isRunner(runner)) return undefined;

  const variables = words.slice(0, start).filter((word) => word !== "cross-env");
  const given = words.slice(at + 1);
  const takesValue = (word = ""): boolean => OWN_OPTION.test(word) && !word.includes("=");
  const args = given.filter(
    (word, index) => !OWN_OPTION.test(word) && !STOPS_EARLY_OR_NEVER.test(word) && !takesValue(given[index - 1]),
  );
  return { runner, command: (report) => [...variables, write(args.join(" "), report).trim()].join(" ") };
}
