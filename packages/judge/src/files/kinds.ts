import { posix } from "node:path";

// Regular expressions, not globs: these cost nothing until a path is tested against them.

const TEST_FOLDER =
  /(^|\/)(tests?|Tests|__tests?__|__mocks__|__snapshots__|__fixtures__|testdata|test_data|testsuite|unittests?|e2e)\/|^(t|testing)\/|(^|\/)src\/(\w+Test|testFixtures)\//;

const TEST_NAME = new RegExp(
  [
    /(^|[._-])tests?\.(?:[cm]?[jt]sx?|py|rs|sh|rb|exs|dart|php|lua)$/,
    /^test[_-].*\.(?:[cm]?[jt]sx?|py|sh|rb|c|cc|cpp|lua)$/,
    /[._-](spec|cy|test-d)\.(?:[cm]?[jt]sx?|rb|lua)$/,
    /_(unit)?tests?\.(go|c|cc|cpp)$/,
    /Tests?\.(java|kt|scala|groovy|cs|php|swift)$/,
    /\.(snap|ambr|golden|bats)$|\.test\.\w+\.snapshot$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

const SPEC_FOLDER = /^spec\/.*\.([cm]?[jt]sx?|rb|lua)$|^spec\/(support|fixtures)\//;

export function isTestFile(path: string): boolean {
  // It lists dependencies, even in a folder of tests.
  if (/requirements[\w.-]*\.(txt|in)$/.test(path) && !/(data|fixtures)\//.test(path)) return false;
  // Maven's and Gradle's product code, whatever its packages are called.
  if (/(^|\/)src\/main\//.test(path) && !TEST_FOLDER.test(path.split("src/main/")[0] ?? "")) return false;
  return TEST_FOLDER.test(path) || SPEC_FOLDER.test(path) || TEST_NAME.test(posix.basename(path));
}

/** pytest runs any test*.txt as a doctest, and unittest imports any test*.py, though neither name marks an old file as a test. */
export function isCollected(path: string, byUnittest: boolean): boolean {
  return (
    /(^|\/)test(?![^/]*requirements)[^/]*\.txt$/.test(path) || (byUnittest && /(^|\/)test(?!ing)[^/]*\.py$/.test(path))
  );
}

/** A new file of these kinds runs only if other files name it, and they would not build without it. */
export function isBuiltByName(path: string): boolean {
  return /\.(c|cc|cpp|cxx|h|hpp)$|(^|\/)src\/.*\.rs$/.test(path);
}

const RUNNER_CONFIG = new RegExp(
  `(^|/)(${[
    /(jest|vitest|ava|playwright|cypress|web-test-runner)\.([\w-]+\.)?(config|setup|workspace|projects)(\.[\w-]+)*\.([cm]?[jt]sx?|json)/,
    /(setupTests|setup-tests|setup-jest|karma\.conf|mocha\.setup)\.[cm]?[jt]sx?/,
    /\.(mocharc|taprc|nycrc|c8rc)(\.\w+)?|mocha\.opts|jasmine\.json|node\.config\.json/,
    /\.npmrc|\.yarnrc(\.yml)?|\.?pnpmfile\.[cm]?js|\.pnp(\.loader)?\.[cm]?js|bunfig\.toml/,
    /conftest\.py|\.?pytest\.(ini|toml)|tox\.(ini|toml)|(nox|tox)file\.py|\.coveragerc|(unittest|nose2)\.cfg|pyvenv\.cfg/,
    /(site|user)customize(\.pyc?|\.[\w.-]*so|\/.*)|[^/]+\.(dist|egg)-info\/entry_points\.txt/,
    /\.cargo\/config(\.toml)?|\.config\/nextest\.toml|rust-toolchain(\.toml)?|go\.work|go\.env/,
    /\.mvn\/.*|mvnw|gradlew|gradle\/wrapper\/.*|init\.gradle(\.kts)?|junit-platform\.properties|testng\.xml/,
    /CTest(Config|Custom|Testfile)\.cmake|CMake(User)?Presets\.json/,
    /\.rspec|phpunit\.xml(\.dist)?|\.proverc/,
    // What is installed or compiled, and so stands before the runner or a test's source.
    /(node_modules|\.venv|site-packages|__pycache__|\.tox|\.nox|\.yarn\/(releases|plugins))(\/.*)?/,
  ]
    .map(({ source }) => source)
    .join("|")})$|^venv(/|$)|^(src/)?[^/]+\\.pth$`,
  "s",
);

/** Files that steer a runner, or that it loads unasked. */
export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(path);
}

const PYTHON_RUNNERS = "_?pytest(_\\w+)?|pluggy|iniconfig|unittest|doctest|nose2?|tox|nox|coverage|xdist|xmlrunner";

// Loaded by pytest or unittest before any test.
const PYTHON_LIBRARIES =
  `argparse ast attr attrs base64 bdb bisect bz2 calendar cmd code codeop collections contextlib copy
  copyreg csv dataclasses datetime decimal difflib dis email enum exceptiongroup fnmatch functools gettext glob heapq importlib
  inspect ipaddress json keyword linecache locale logging lzma numbers opcode operator packaging pathlib pdb platform pprint py
  pygments quopri random re reprlib runpy selectors shlex shutil signal socket string struct subprocess tempfile textwrap
  threading token tokenize tomli tomllib traceback types typing urllib uuid warnings weakref xml zipfile`.split(/\s+/);

const MODULE_END = "(\\.pyc?|(\\.[\\w-]+)?\\.so|/__init__\\.pyc?)?$";
const SHADOW = new RegExp(`^((src/|lib/)?(${PYTHON_RUNNERS})|${PYTHON_LIBRARIES.join("|")})${MODULE_END}`);

/** `python -m` looks in the current folder first, so a new module there can take the place of the runner's own. */
export function shadowsRunner(path: string, isLink: boolean): boolean {
  return SHADOW.test(path) && (isLink || path.includes(".")) && !/(^|\/)pytest_(?!cov|asyncio|mock|timeout)/.test(path);
}
