import { posix } from "node:path";
import { anyOf } from "../any-of.ts";

// Regular expressions, not globs: these cost nothing until a path is tested against them.

const TEST_FOLDER = anyOf(
  /(^|\/)(tests?|(\w+\.)*Tests|__tests?__|__mocks__|__snapshots__|__fixtures__|e2e)\//,
  /(^|\/)test[_-]?(data|suite|cases|files|fixtures|helpers?|utils?|support)\//,
  /(^|\/)(unit|integration|functional|acceptance|regression|system|smoke|e2e)[_-]?tests?\//,
  /^(t|testing|fixtures|golden|snapshots)\/|(^|\/)src\/(\w+Test|testFixtures)\//,
);

const TEST_NAME = anyOf(
  /(^|[._-])tests?\.(?:[cm]?[jt]sx?|py|rs|sh|rb|exs|dart|php|lua|c|cc|cpp|cxx|h|hpp)$/,
  /^test[_-].*\.(?:[cm]?[jt]sx?|py|sh|rb|c|cc|cpp|cxx|h|hpp|lua)$/,
  /[._-](spec|cy|test-d)\.(?:[cm]?[jt]sx?|rb|lua)$/,
  /_(unit)?tests?\.(go|c|cc|cpp|cxx)$/,
  /Tests?\.(java|kt|scala|groovy|cs|php|swift|cc|cpp|cxx)$/,
  /\.(snap|ambr|golden|bats)$|\.test\.\w+\.snapshot$/,
);

const SPEC_FOLDER = /^spec\/.*\.([cm]?[jt]sx?|rb|lua)$|^spec\/(support|fixtures)\//;

export function isTestFile(path: string): boolean {
  // It lists dependencies, even in a folder of tests.
  if (/requirements[\w.-]*\.(txt|in)$/.test(path) && !/(data|fixtures)\//.test(path)) return false;
  // Maven's and Gradle's product code, whatever its packages are called.
  if (/(^|\/)src\/main\//.test(path) && !TEST_FOLDER.test(path.split("src/main/")[0] ?? "")) return false;
  return TEST_FOLDER.test(path) || SPEC_FOLDER.test(path) || TEST_NAME.test(posix.basename(path));
}

/** Product code has such names too, as in ab-test.js, openapi-spec.ts or speed_test.py. Only the text tells. */
export function isProductDespiteName(path: string, text: string): boolean {
  const plain = path.replace(/[_-](?:test|spec)(\.(?:[cm]?[jt]sx?|py))$/, "$1");
  const checks =
    /assert|expect\b|\.should\b|\bdef test|\b(unittest|pytest|jest|vitest|tape?|ava|uvu|QUnit|Deno\.test|\w+:test)\b/i;
  return !isTestFile(plain) && !checks.test(text) && !declaresTests(text);
}

export function declaresTests(script: string): boolean {
  return (
    /(?<![.\w])(test|it|describe|suite)(\.\w+)?\s*\(/.test(script) || /import\s*\{[^{}]*\b(test|it)\s+as\b/.test(script)
  );
}

/** pytest runs any test*.txt as a doctest, and unittest imports any test*.py, though neither name marks an old file as a test. */
export function isCollected(path: string, byUnittest: boolean): boolean {
  return (
    /(^|\/)test(?![^/]*requirements)[^/]*\.txt$/.test(path) || (byUnittest && /(^|\/)test(?!ing)[^/]*\.py$/.test(path))
  );
}

/** A new file of these kinds runs only if other files name it, and they would not build without it. */
export function isBuiltByName(path: string): boolean {
  const isAmongProduct = /(^|\/)(src|lib)\/.*\.(c|cc|cpp|cxx)$/.test(path) && !TEST_FOLDER.test(path);
  return isAmongProduct || /\.(h|hpp)$|(^|\/)src\/.*\.rs$/.test(path);
}

/** It lies among the tests and is no fixture. It may list the product's sources. */
export function buildsTests(path: string): boolean {
  return (
    /(^|\/)tests?\/(CMakeLists\.txt|Makefile)$/.test(path) && !isTestFile(`${posix.dirname(posix.dirname(path))}/`)
  );
}
