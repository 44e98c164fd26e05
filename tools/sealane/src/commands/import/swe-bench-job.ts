import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { SealaneError, shellWord } from "@sealane/records";
import type { Prediction, Row, Table } from "./swe-bench-files.ts";

export interface Choices {
  repos: string;
  repo?: string | undefined;
  command?: string | undefined;
  backend?: string | undefined;
  model?: string | undefined;
  table: Table;
}

const PYTEST = "python3 -m pytest -p no:cacheprovider --continue-on-collection-errors --junitxml=$REPORT {files}";

const PYTEST_REPOSITORIES = new Set([
  "astropy/astropy",
  "matplotlib/matplotlib",
  "mwaskom/seaborn",
  "pallets/flask",
  "psf/requests",
  "pydata/xarray",
  "pylint-dev/pylint",
  "pytest-dev/pytest",
  "scikit-learn/scikit-learn",
  "sphinx-doc/sphinx",
  "sympy/sympy",
]);

/** Product code that lies in a folder named like a folder of tests. */
const EDITABLE: Record<string, string[]> = { "django/django": ["django/test/**"] };

export function jobFor(
  row: Row,
  prediction: Prediction | undefined,
  choices: Choices,
): { id: string } & Record<string, unknown> {
  const { table, backend, model } = choices;
  const { command, repo, verify, agent, ...rest } = {
    ...table["*"],
    ...table[row.repo],
    ...table[`${row.repo}@${row.version}`],
  };
  const template =
    choices.command ?? verify?.command ?? command ?? (PYTEST_REPOSITORIES.has(row.repo) ? PYTEST : undefined);
  if (typeof template !== "string") {
    throw new SealaneError(
      "invalid_usage",
      `No test command is known for ${row.repo}. Give one that writes to $REPORT, with --command or --table.`,
    );
  }
  const [failing, passing] = [row.FAIL_TO_PASS.filter(Boolean), row.PASS_TO_PASS.filter(Boolean)];
  const files = testFilesOf(row.test_patch, [...failing, ...passing]);
  const modules = files.map((file) => file.replace(/^tests\/|\.\w+$/g, "").replaceAll("/", "."));
  return {
    ...rest,
    id: row.instance_id,
    repo: resolve(choices.repo ?? repo ?? cloneOf(row.repo, choices.repos)),
    base: row.base_commit,
    ...(prediction
      ? { agent: { backend: "patch", patch: prediction.model_patch } }
      : { prompt: row.problem_statement ?? "", agent: { backend, model, ...agent } }),
    verify: {
      editable: EDITABLE[row.repo],
      // The benchmark asks only about its own tests.
      delivered: false,
      ...verify,
      command: template.replace(/\{(files|modules)\}/g, (_, name) =>
        (name === "files" ? files : modules).map(shellWord).join(" "),
      ),
      test_patch: row.test_patch.trim() ? row.test_patch : undefined,
      fail_to_pass: failing,
      pass_to_pass: passing,
    },
    meta: {
      ...Object(rest.meta),
      swe_bench: {
        instance_id: row.instance_id,
        model_name_or_path: prediction?.model_name_or_path ?? model ?? backend,
      },
    },
  };
}

function cloneOf(name: string, folder: string): string {
  const places = [name, name.replace("/", "__"), name.replace(/.*\//, "")].map((each) => join(folder, each));
  const found = [...places, ...places.map((place) => `${place}.git`)].find((place) =>
    [".git", "HEAD"].some((mark) => existsSync(join(place, mark))),
  );
  if (found) return found;
  throw new SealaneError(
    "invalid_usage",
    `No clone of ${name} is at ${places.join(" or ")}. Clone it, or give --repos or --repo.`,
  );
}

/** pytest ids name their files. Bare names do not, so the files are then the code that the hidden tests change. */
function testFilesOf(testPatch: string, names: string[]): string[] {
  const named = names.flatMap((name) => /^([^\s[]+\.py)::/.exec(name)?.[1] ?? []);
  const changed = [...testPatch.matchAll(/^(?:\+\+\+ b\/|rename to )(.+?)\t?\r?$/gm)].map(([, path = ""]) => path);
  const code = changed.filter(
    (path) =>
      /\.(py|[cm]?[jt]sx?|go|rs|rb|php|java|c|cc|cpp)$/.test(path) && !/(^|\/)(conftest|__init__)\.py$/.test(path),
  );
  return [...new Set(named.length > 0 ? named : code)].map((path) => (path.startsWith("-") ? `./${path}` : path));
}
