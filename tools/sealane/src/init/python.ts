import { shellWord } from "@sealane/records";
import { parse } from "smol-toml";
import type { ReadCommitted, Recipe } from "./recipe.ts";
import { pipMirror } from "./registries.ts";

const TEST_NAMES = ["test", "tests", "testing", "dev"];
const TEST_REQUIREMENTS = TEST_NAMES.flatMap((name) => [
  `requirements-${name}.txt`,
  `requirements_${name}.txt`,
  `${name}-requirements.txt`,
  `requirements/${name}.txt`,
]);
const MARKS = ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "pytest.ini", "conftest.py", "tox.ini"];
const DEFAULT_INDEX = ["pypi.org", "files.pythonhosted.org"];

interface Pyproject {
  project?: { "optional-dependencies"?: object };
  "build-system"?: object;
  "dependency-groups"?: Record<string, unknown[]>;
}

export async function pythonRecipe(read: ReadCommitted): Promise<Recipe | undefined> {
  const present = async (paths: string[]): Promise<string[]> => {
    const texts = await Promise.all(paths.map(read));
    return paths.filter((_, at) => texts[at] !== undefined);
  };
  const marks = await present(MARKS);
  if (marks.length === 0) return undefined;

  const pyproject = parse((await read("pyproject.toml")) ?? "") as Pyproject;
  const lists = [
    ...marks.filter((path) => path === "requirements.txt"),
    ...(await present(TEST_REQUIREMENTS)).slice(0, 1),
  ];
  const packages = [
    "pytest",
    ...lists.map((path) => `-r ${path}`),
    ...ownPackage(pyproject, marks.includes("setup.py")),
    ...testGroup(pyproject).map(shellWord),
  ].join(" ");
  return {
    kind: "pytest",
    test: '~/venv/bin/python -m pytest --junitxml="$REPORT"',
    async setup() {
      const mirror = await pipMirror();
      const index = mirror ? `PIP_INDEX_URL=${shellWord(mirror.url)} ` : "";
      return {
        command: `python3 -m venv ~/venv && ${index}~/venv/bin/pip install --disable-pip-version-check ${packages}`,
        egress: mirror ? [mirror.host] : DEFAULT_INDEX,
      };
    },
  };
}

/** Editable, so that tests see the patch. */
function ownPackage({ project, "build-system": build }: Pyproject, hasSetupScript: boolean): string[] {
  if (!project && !build && !hasSetupScript) return [];
  const extra = TEST_NAMES.find((name) => name in (project?.["optional-dependencies"] ?? {}));
  return [extra ? `-e '.[${extra}]'` : "-e ."];
}

/** Named one by one, since pip knows groups only from 25.1. */
function testGroup({ "dependency-groups": groups = {} }: Pyproject): string[] {
  const names = new Set(TEST_NAMES.filter((name) => name in groups).slice(0, 1));
  const requirements: string[] = [];
  for (const name of names) {
    for (const entry of groups[name] ?? []) {
      if (typeof entry !== "string") names.add(Object(entry)["include-group"]);
      else if (/^\w/.test(entry)) requirements.push(entry);
    }
  }
  return requirements;
}
