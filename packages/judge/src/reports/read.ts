import { readJunit } from "./junit.ts";
import { isTapLine, readTap } from "./tap.ts";
import type { Report } from "./test-case.ts";

/** Ends each file of a `$REPORT` folder, once they are joined. */
export const FILE_END = "--end-of-report-file--";

const XML_START = /^[ \t]*<(\?xml|testsuites?[\s>/])/m;
// Summaries that Failsafe and TestNG leave beside their reports.
const OTHER_XML = /^[ \t]*(<\?xml[^<>]*>\s*)?<(failsafe-summary|testng-results)\b/m;

/** Reads JUnit XML, TAP, or several documents of either. Gives nothing for content that holds neither. */
export function readReport(content: Uint8Array): Report | undefined {
  const files = new TextDecoder().decode(content).split(`\n${FILE_END}\n`);
  if (files.length === 1) return readFile(files[0] ?? "");
  const reports = files.slice(0, -1).map(readFile);
  return join(reports.map((report) => report ?? { tests: [], incomplete: "one of its files holds no report" }));
}

function readFile(text: string): Report | undefined {
  const start = text.includes("<testsuite") ? text.search(XML_START) : -1;
  if (start === -1) return readAnyTap(text) ?? (OTHER_XML.test(text) ? { tests: [] } : undefined);
  const { outside, ...junit } = readJunit(text.slice(start));
  const tap = readAnyTap(text.slice(0, start) + outside);
  return tap ? join([junit, tap]) : junit;
}

function readAnyTap(text: string): Report | undefined {
  return text.split(/\r?\n/).some(isTapLine) ? readTap(text) : undefined;
}

function join(reports: Report[]): Report {
  return {
    tests: reports.flatMap(({ tests }) => tests),
    incomplete: reports.find(({ incomplete }) => incomplete)?.incomplete,
  };
}
