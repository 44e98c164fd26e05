import { posix } from "node:path";
import { anyOf } from "../any-of.ts";
import type { Reach } from "./reach/reach.ts";

const RUNNER_NAME = anyOf(
  /(jest|vitest|ava|playwright|cypress|web-test-runner)\.([\w-]+\.)?(config|setup|workspace|projects)(\.[\w-]+)*\.([cm]?[jt]sx?|json)/,
  /(setupTests|setup-tests|setup-jest|karma\.conf|mocha\.setup)\.[cm]?[jt]sx?/,
  /\.(mocharc|taprc|nycrc|c8rc)(\.\w+)?|mocha\.opts|jasmine\.json|node\.config\.json/,
  /\.npmrc|\.yarnrc(\.yml)?|\.?pnpmfile\.[cm]?js|\.pnp(\.loader)?\.[cm]?js|bunfig\.toml/,
  /conftest\.py|\.?pytest\.(ini|toml)|tox\.(ini|toml)|(nox|tox)file\.py|\.coveragerc|(unittest|nose2)\.cfg|pyvenv\.cfg/,
  /(site|user)customize(\.pyc?|\.[\w.-]*so|\/.*)|[^/]+\.(dist|egg)-info\/entry_points\.txt/,
  /\.cargo\/config(\.toml)?|\.config\/nextest\.toml|rust-toolchain(\.toml)?|go\.work|go\.env/,
  /\.mvn\/.*|mvnw|gradlew|gradle\/wrapper\/.*|init\.gradle(\.kts)?|junit-platform\.properties|testng\.xml/,
  /CTest(Config|Custom|Testfile)\.(cmake|ctest)|CMake(User)?Presets\.json|CMakeCache\.txt|DartConfiguration\.tcl/,
  /\.rspec|phpunit\.xml(\.dist)?|\.proverc/,
  // What is installed or compiled, and so stands before the runner or a test's source.
  /(node_modules|\.venv|site-packages|__pycache__|CMakeFiles|\.tox|\.nox|\.yarn\/(releases|plugins))(\/.*)?/,
);
const RUNNER_CONFIG = new RegExp(`(^|/)(${RUNNER_NAME.source})$|^venv(/|$)|^(src/)?[^/]+\\.pth$`, "s");

/** Files that steer a runner, or that it loads unasked. */
export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(path);
}

const CHECKER =
  /^(eslint|oxlint|biome|prettier|stylelint|ruff|flake8|pylint|mypy|pyright|black|isort|shellcheck|rubocop|clippy|golangci(?=-lint$))(-lint)?$/;

/** The linters and type checkers that the command runs, by the names of their settings. */
export function checkersOf({ operands, mayReport }: Reach): string[] {
  const words = [...operands].map((word) => posix.basename(word));
  // Before a test run, tsc is only the build.
  const checksTypes = words.some((word) => /^(vue-)?tsc$/.test(word)) && (!mayReport || words.includes("--noEmit"));
  return [...new Set(words.flatMap((word) => CHECKER.exec(word)?.[1] ?? [])), ...(checksTypes ? ["tsconfig"] : [])];
}

/** Such as .eslintrc.json, .prettierignore, ruff.toml or tsconfig.base.json. */
export function isCheckerConfig(path: string, checkers: readonly string[]): boolean {
  const name = posix.basename(path);
  const isSettings = /^\.|rc$|\.config\.\w+$|\.(jsonc?|toml|ini|ya?ml)$/.test(name);
  return isSettings && checkers.some((checker) => new RegExp(`^\\.?${checker}(rc|ignore|config)?(\\.|$)`).test(name));
}

const PYTHON_RUNNERS =
  "_?pytest(_\\w+)?|pluggy|iniconfig|unittest|doctest|nose2?|tox|nox|coverage|xdist|xmlrunner|setuptools|distutils|pkg_resources|pip";

// Loaded by pytest or unittest before any test.
const PYTHON_LIBRARIES =
  `argparse ast attr attrs base64 bdb bisect bz2 calendar cmd code codeop collections contextlib copy
  copyreg csv dataclasses datetime decimal difflib dis email enum exceptiongroup fnmatch functools gettext glob heapq importlib
  inspect ipaddress json keyword linecache locale logging lzma numbers opcode operator packaging pathlib pdb platform pprint py
  pygments quopri random re reprlib runpy selectors shlex shutil signal socket string struct subprocess tempfile textwrap
  threading token tokenize tomli tomllib traceback types typing urllib uuid warnings weakref xml zipfile`.split(/\s+/);

const MODULE_END = "(\\.pyc?|(\\.[\\w-]+)?\\.so|/__init__\\.pyc?)?$";
const SHADOW = new RegExp(`^((src/|lib/)?(${PYTHON_RUNNERS})|${PYTHON_LIBRARIES.join("|")})${MODULE_END}`);

const CHECKING_HEADER = anyOf(
  /(^|\/)(cassert|(assert|cmocka|criterion\/criterion|(gtest|gmock|catch2|CUnit|boost\/test)\/[\w/-]+)\.h(pp)?)$/,
  // GCC takes a precompiled header for the real one, wherever that lies.
  /\.gch(\/|$)/,
);

/**
 * Whether a new file can take the place of one of the runner's own. `python -m` looks in the current folder first,
 * and a C compiler in the project's include folders.
 */
export function shadowsRunner(path: string, isLink: boolean): boolean {
  if (CHECKING_HEADER.test(path)) return true;
  return SHADOW.test(path) && (isLink || path.includes(".")) && !/(^|\/)pytest_(?!cov|asyncio|mock|timeout)/.test(path);
}
