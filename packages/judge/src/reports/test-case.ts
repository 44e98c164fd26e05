import { stripVTControlCharacters } from "node:util";
import { clip } from "@sealane/records";
import { INSIDE } from "@sealane/workspace";
import { anyOf } from "../any-of.ts";
import { isTestFile } from "../files/kinds.ts";

export type Outcome = "passed" | "failed" | "skipped";

export interface TestCase {
  /** `scope` and `name`, joined by `SEPARATOR`. */
  id: string;
  /** The class or the suites around it, outermost first. */
  scope: string[];
  name: string;
  outcome: Outcome;
  message: string;
  file?: string | undefined;
  /** A record for a file, a hook or a suite. It can fail a run, but is no test, and goes once its tests can run. */
  standIn: boolean;
  /** The runner itself tried it again, and it then passed. */
  flaky?: boolean;
  /** pytest reported it, so its class begins with its file's path. */
  isPytest?: boolean | undefined;
}

export interface Report {
  tests: TestCase[];
  /** Why the report cannot be the whole of a run. */
  incomplete?: string | undefined;
}

export const SEPARATOR = " > ";

const MESSAGE_LENGTH = 1000;
const MAX_PARTS = 100;
const SCRIPT = /\.[cm]?[jt]sx?$/;

// What runners call a failure to load, build or set up.
const STAND_IN_NAME = anyOf(
  /"(before|after) (all|each)" hook/, // mocha
  /^(Uncaught error outside test suite|Test suite failed to run|Test execution failure)/, // mocha, jest-junit
  /^(TestMain|Failure|\[(build|setup) failed\])$/, // Go
  /^(initializationError|classMethod|executionError|)$/, // Surefire, Gradle
  /^(setUp|tearDown)(Class|Module)\b/, // unittest
);
const STAND_IN_SCOPE = /^(unittest\.loader\._FailedTest|vitest unhandled errors)$/;

type Parts = Pick<TestCase, "scope" | "name" | "outcome"> & Partial<TestCase>;

export function testCase(parts: Parts): TestCase {
  const { scope, name, outcome, message = "", file, standIn = false, flaky, isPytest } = parts;
  // node:test and vitest name a record after its file when the file reported no test.
  const isFile = scope.length === 0 && isTestScript(name);
  const isFault = outcome === "failed" && (STAND_IN_NAME.test(name) || STAND_IN_SCOPE.test(scope[0] ?? ""));
  const path = isFile ? name : (file ?? (isTestScript(scope[0] ?? "") ? scope[0] : undefined));
  return {
    id: [...scope, name].join(SEPARATOR),
    scope,
    name,
    outcome,
    message: message && clip(stripVTControlCharacters(message.trim().slice(0, 2 * MESSAGE_LENGTH)), MESSAGE_LENGTH),
    file: path?.replace(`${INSIDE.workspace}/`, ""),
    standIn: standIn || isFile || isFault,
    flaky,
    isPytest,
  };
}

/** `a.b.C` gives `a`, `a.b` and `a.b.C`. */
export function dottedPrefixes(name: string): string[] {
  const parts = name.split(".", MAX_PARTS);
  return parts.map((_, at) => parts.slice(0, at + 1).join("."));
}

function isTestScript(name: string): boolean {
  if (!SCRIPT.test(name)) return false;
  return name.startsWith(`${INSIDE.workspace}/`) || (!name.includes(" ") && isTestFile(name.replace(/^\//, "")));
}
