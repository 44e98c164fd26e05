/** Where setup puts what the project does not install itself. */
export const TOOLS = "$HOME/tools";

const OWN_OPTION = /^(--(test-)?reporters?(-destination|-options?)?|--outputFile(\.\w+)?|-R)(=|$)/;
const STOPS_EARLY_OR_NEVER = /^(--(bail|fail-fast|watch|watchAll)(=|$)|-b$|--tap$)/;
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

interface Call {
  runner: string;
  command(report: string): string;
}

/** Keeps the variables, and drops a coverage wrapper and whatever the output is piped to. */
export function callIn(line: string[]): Call | undefined {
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
