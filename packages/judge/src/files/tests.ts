import { pathMatcher } from "@sealane/records";
import type { TreeChange, Trees } from "@sealane/repo";
import type { TestCase } from "../reports/test-case.ts";
import { isFile, textOf } from "./entries.ts";
import { isCollected, isProductDespiteName, isTestFile } from "./kinds.ts";
import { ownedBy } from "./owners.ts";
import type { Reach } from "./reach/reach.ts";

export interface TestSigns {
  trees: Pick<Trees, "read">;
  reach: Reach;
  /** What the base reports, if it writes a report. It may cost a run. */
  baseTests(): Promise<TestCase[] | undefined>;
}

const SCRIPT = /\.([cm]?[jt]sx?|py)$/;

/** The line with which a test begins, in JavaScript, Python, Go, Rust or Java. */
export const DECLARATION =
  /^(describe|test|it|suite)(\.\w+)?\(\s*["'`]|^(async )?def test|^class (Test|\w+\(.*TestCase\))|^func Test|^[ \t]*(#\[test\]|@Test\b)/m;

/** Tells a changed test file by its name, by what the command selects, or by the tests that the base runs from it. */
export function testTeller({ trees, reach, baseTests }: TestSigns): (change: TreeChange) => Promise<boolean> {
  const isSelected = pathMatcher([...reach.testGlobs]);
  return async ({ path, before, after }) => {
    if (isSelected(path) || (!before && isCollected(path, reach.programs.has("unittest")))) return true;
    const entry = before ?? after;
    if (!SCRIPT.test(path) || !isFile(entry)) return isTestFile(path);

    const text = await textOf(trees, entry);
    if (isTestFile(path)) return !isProductDespiteName(path, text);
    if (!before || !DECLARATION.test(text)) return false;
    const tests = await baseTests();
    return tests?.some(ownedBy([{ path, text }])) ?? [...reach.operands].some((each) => path.startsWith(`${each}/`));
  };
}
