import { isDeepStrictEqual } from "node:util";
import { namesTestFramework } from "./build/test-frameworks.ts";
import type { Merge } from "./merge.ts";

type Table = Record<string, unknown>;
type KeyPath = string[];

const RUNNER_KEYS = ["jest", "jest-junit", "mocha", "ava", "tap", "c8", "nyc", "vitest", "jasmine"];
const JUDGE_SCRIPT = /^(pre|post)?(test|install$|prepare$|prepublish$|dependencies$)/;
const RUNNER_PACKAGE =
  /^(@(jest|vitest|tapjs)\/.*|(jest|mocha|vitest)(-.*)?|ts-jest|babel-jest|ava|tap|tape|jasmine|chai|expect|tsx|ts-node|node|c8|nyc)$/;
const DEPENDENCY_TABLES = [
  ["dependencies"],
  ["devDependencies"],
  ["optionalDependencies"],
  ["overrides"],
  ["resolutions"],
  ["pnpm", "overrides"],
];

export function packageJson(scriptsRun: ReadonlySet<string>, checkers: readonly string[]): Merge {
  return structured(
    JSON.parse,
    (value) => `${JSON.stringify(value, null, 2)}\n`,
    (judge, agent) => {
      const scripts = [judge, agent].flatMap((each) => Object.keys(Object(each.scripts)));
      // Another version of a runner is a dependency like any other. A path, an address or an alias is not that runner.
      const swapped = DEPENDENCY_TABLES.flatMap((table) =>
        Object.entries(Object(get(agent, table)))
          .filter(
            ([name, range]) =>
              RUNNER_PACKAGE.test(name) && /[:/]|\.t(ar\.)?gz$/.test(String(range).replace(/^catalog:/, "")),
          )
          .map(([name]) => [...table, name]),
      );
      return [
        ...[...RUNNER_KEYS, ...checkers.flatMap((name) => [name, `${name}Config`, `${name}Ignore`])].map((key) => [
          key,
        ]),
        ...scripts.filter((name) => JUDGE_SCRIPT.test(name) || scriptsRun.has(name)).map((name) => ["scripts", name]),
        ...swapped,
      ];
    },
  );
}

const PYPROJECT_KEYS = [
  "tool.pytest",
  "tool.tox",
  "tool.coverage",
  "tool.hatch.envs.default.scripts",
  "tool.hatch.envs.test.scripts",
  "tool.hatch.envs.hatch-test",
  "tool.poe",
  "tool.pdm.scripts",
  "project.entry-points.pytest11",
  "tool.poetry.plugins.pytest11",
];

/** What makes a build run code of the project's own. */
const BUILD_HOOKS = [
  "build-system.build-backend",
  "build-system.backend-path",
  "tool.setuptools.cmdclass",
  "tool.distutils",
  "tool.hatch.build.hooks",
  "tool.poetry.build",
];

export function pyproject(checkers: readonly string[], isPackaged: boolean): Merge {
  return toml([...PYPROJECT_KEYS, ...(isPackaged ? BUILD_HOOKS : []), ...checkers.map((name) => `tool.${name}`)]);
}

export const cargoToml = toml([
  "test",
  "lib.test",
  "lib.doctest",
  "lib.harness",
  "package.autotests",
  "profile.test",
  "profile.dev.debug-assertions",
  "profile.dev.overflow-checks",
  "workspace.default-members",
]);

/** Gradle's libs.versions.toml. Its plug-ins and test frameworks are the judge's, with their versions. */
export const versionCatalog = tomlBy((...catalogs) =>
  catalogs.flatMap((catalog) =>
    Object.entries(catalog).flatMap(([table, entries]) =>
      Object.entries(Object(entries)).flatMap(([name, entry]) => {
        if (table !== "plugins" && !namesTestFramework(`${name} ${JSON.stringify(entry)}`)) return [];
        const version = get(entry, ["version", "ref"]);
        return [[table, name], ...(typeof version === "string" ? [["versions", version]] : [])];
      }),
    ),
  ),
);

function toml(keys: string[]): Merge {
  return tomlBy(() => keys.map((key) => key.split(".")));
}

function tomlBy(keysOf: (judge: Table, agent: Table) => KeyPath[]): Merge {
  return async (versions) => {
    const { parse, stringify } = await import("smol-toml");
    const merge = structured(
      (text) => parse(text, { integersAsBigInt: true }),
      (value) => stringify(value, { numbersAsFloat: true }),
      keysOf,
    );
    return merge(versions);
  };
}

function structured(
  parse: (text: string) => unknown,
  print: (value: Table) => string,
  keysOf: (judge: Table, agent: Table) => KeyPath[],
): Merge {
  return (texts) => {
    const [base = {}, judge = {}, agent = {}] = [texts.base, texts.judge, texts.agent].map((text): Table =>
      text ? asTable(parse(text)) : {},
    );
    const keys = [...keysOf(judge, agent), ...differences(base, judge)];
    const touched = keys.filter((key) => !isDeepStrictEqual(get(judge, key), get(agent, key)));
    for (const key of touched) set(agent, key, get(judge, key));
    return touched.length > 0 ? print(agent) : texts.agent;
  };
}

/** What hidden tests change, such as a library that they need. */
function differences(base: unknown, judge: unknown): KeyPath[] {
  if (!isTable(judge)) return isDeepStrictEqual(base, judge) ? [] : [[]];
  const keys = new Set([...Object.keys(Object(base)), ...Object.keys(judge)]);
  return [...keys].flatMap((key) => differences(get(base, [key]), get(judge, [key])).map((rest) => [key, ...rest]));
}

function get(value: unknown, path: KeyPath): unknown {
  return path.reduce((inner, key) => (isTable(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);
}

function set(table: Table, [key = "", ...rest]: KeyPath, value: unknown): void {
  if (key === "__proto__") return;
  if (rest.length > 0) set(isTable(get(table, [key])) ? (table[key] as Table) : (table[key] = {}), rest, value);
  else if (value === undefined) delete table[key];
  else table[key] = value;
}

function asTable(value: unknown): Table {
  if (!isTable(value)) throw new Error("A manifest must be a table.");
  return value;
}

function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}
