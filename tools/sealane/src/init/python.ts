import { shellWord } from "@sealane/records";
import { indexAt, type ReadTracked, type Recipe } from "./recipe.ts";

const PACKAGING = ["pyproject.toml", "setup.py"];
const REQUIREMENTS = ["requirements.txt", "requirements-dev.txt", "requirements-test.txt", "test-requirements.txt"];
const PYTEST_CONFIG = ["pytest.ini", "conftest.py", "tox.ini", "setup.cfg"];
const TEST_EXTRAS = ["test", "tests", "testing", "dev"];
const DEFAULT_INDEX = ["pypi.org", "files.pythonhosted.org"];

export async function pythonRecipe(read: ReadTracked): Promise<Recipe | undefined> {
  const texts = new Map<string, string>();
  for (const name of [...PACKAGING, ...REQUIREMENTS, ...PYTEST_CONFIG]) {
    const text = await read(name);
    if (text !== undefined) texts.set(name, text);
  }
  if (texts.size === 0) return undefined;

  const packages = [
    "pytest",
    ...REQUIREMENTS.filter((name) => texts.has(name)).map((name) => `-r ${name}`),
    ...(await ownPackage(texts)),
  ];
  const index = process.env.PIP_INDEX_URL ? indexAt(process.env.PIP_INDEX_URL) : undefined;
  return {
    kind: "pytest",
    test: '~/venv/bin/python -m pytest --junitxml="$REPORT"',
    setup: {
      command: `python3 -m venv ~/venv && ~/venv/bin/pip install ${packages.join(" ")}`,
      egress: index ? [index.host] : DEFAULT_INDEX,
    },
    env: index && { PIP_INDEX_URL: index.url },
  };
}

/** The project itself, editable so that tests see the patch, with what it lists for its tests. */
async function ownPackage(texts: Map<string, string>): Promise<string[]> {
  const { parse } = await import("smol-toml");
  const pyproject = parse(texts.get("pyproject.toml") ?? "") as {
    project?: { "optional-dependencies"?: object };
    "build-system"?: object;
    "dependency-groups"?: Record<string, unknown[]>;
  };
  if (!pyproject.project && !pyproject["build-system"] && !texts.has("setup.py")) return [];
  const extra = TEST_EXTRAS.find((name) => name in (pyproject.project?.["optional-dependencies"] ?? {}));
  const group = TEST_EXTRAS.map((name) => pyproject["dependency-groups"]?.[name]).find(Boolean) ?? [];
  const requirements = group.filter((entry): entry is string => typeof entry === "string" && /^\w/.test(entry));
  return [extra ? `-e '.[${extra}]'` : "-e .", ...requirements.map(shellWord)];
}
