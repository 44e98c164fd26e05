import { Parser } from "htmlparser2";
import { type Outcome, type Report, type TestCase, testCase } from "./test-case.ts";

type Attributes = Record<string, string>;

interface OpenCase {
  attributes: Attributes;
  /** The attributes of its child elements, by tag. */
  marks: Map<string, Attributes>;
  text: string;
}

const MAX_DEPTH = 200;
const TEXT_LENGTH = 4000;
const FAULTS = new Set(["failure", "error"]);
const NODE_CLASS = "test";
// Rust names a documentation test after its line, which any edit above it moves.
const DOC_TEST_LINE = / ?\(line \d+\)/;

/**
 * Reads one or more JUnit documents. Real runners write control characters and a bare `]]>`, so the parser is a
 * forgiving one. It expands no declared entity. `outside` is the text around the documents.
 */
export function readJunit(xml: string): Report & { outside: string } {
  const reader = new JunitReader();
  const parser: Parser = new Parser(
    {
      onopentag: (tag, attributes) => (reader.nesting > MAX_DEPTH ? parser.pause() : reader.open(tag, attributes)),
      onclosetag: (tag) => reader.close(tag),
      ontext: (text) => reader.text(text),
      oncomment: (text) => reader.comment(text),
    },
    { xmlMode: true },
  );
  // Never ended: the parser would close whatever a dying runner left open.
  parser.write(`${xml}\n<end/>`);
  const isWhole = reader.depth === 0 && reader.lastTag === "end" && reader.sawSuite;
  return { tests: reader.tests, outside: reader.outside, incomplete: isWhole ? undefined : "its XML is cut off" };
}

class JunitReader {
  readonly tests: TestCase[] = [];
  outside = "";
  lastTag = "";
  sawSuite = false;
  nesting = 0;
  readonly #tags: string[] = [];
  readonly #suites: { name: string; failedBefore: number }[] = [];
  readonly #cases: OpenCase[] = [];
  /** Failed tests and the suites around them, in this document. */
  #failed = 0;
  #failedByFooter = 0;
  #documentStart = 0;

  get depth(): number {
    return this.#tags.length;
  }

  open(tag: string, attributes: Attributes): void {
    const parent = this.#tags.at(-1);
    this.lastTag = tag;
    this.nesting += 1;
    // Between documents, as in a stack trace that says <anonymous>, a tag is only text.
    if (!parent && !/^test(suites?|case)$/.test(tag)) return;
    this.#tags.push(tag);
    this.sawSuite ||= tag.startsWith("testsuite");
    if (tag === "testsuite") this.#suites.push({ name: attributes.name ?? "", failedBefore: this.#failed });
    else if (tag === "testcase") this.#cases.push({ attributes, marks: new Map(), text: "" });
    else if (this.#cases.length > 0) this.#cases.at(-1)?.marks.set(tag, attributes);
    else if (FAULTS.has(tag) && parent?.startsWith("testsuite")) {
      this.#addFault(this.#suites.at(-1)?.name || "(suite)", attributes.message);
    }
  }

  close(tag: string): void {
    this.nesting -= 1;
    if (!this.#tags.pop()) return;
    if (tag === "testcase") this.#addCase(this.#cases.pop());
    if (tag === "testsuite" && this.#failed > (this.#suites.pop()?.failedBefore ?? 0)) this.#failed += 1;
    if (this.depth > 0) return;
    // node:test writes no element for a test that fails after its subtests passed. Only its footer tells.
    if (this.#failedByFooter > this.#failed) this.#addFault("(parent test)", "A test failed outside its subtests.");
    [this.#failed, this.#failedByFooter, this.#documentStart] = [0, 0, this.tests.length];
  }

  text(text: string): void {
    const open = this.#cases.at(-1);
    if (this.depth === 0) this.outside += text;
    else if (open && open.text.length < TEXT_LENGTH && isReason(this.#tags.at(-1) ?? "", open)) open.text += text;
  }

  comment(text: string): void {
    if (this.depth !== 1) return;
    this.#failedByFooter += Number(/^ (?:fail|cancelled) (\d+) $/.exec(text)?.[1] ?? 0);
    // node:test writes an empty suite as a test case.
    if (text === " tests 0 ") for (const test of this.tests.slice(this.#documentStart)) test.standIn = true;
  }

  #addFault(name: string, message: string | undefined): void {
    this.#failed += 1;
    this.tests.push(testCase({ scope: [], name, outcome: "failed", message, standIn: true }));
  }

  #addCase(open: OpenCase | undefined): void {
    if (!open) return;
    const { attributes, marks } = open;
    const [className, title] = [attributes.classname?.trim() ?? "", attributes.name?.trim() ?? ""];
    const outcome = outcomeOf(open);
    const said = (marks.get("failure") ?? marks.get("error") ?? marks.get("skipped"))?.message ?? "";
    const isCollection = /^collection (failure|skipped)$/.test(said);
    const isNode = className === NODE_CLASS;
    // node:test escapes quotes twice.
    const clean = (text: string): string => (isNode ? text.replaceAll("&quot;", '"') : text);
    const classScope = className === "" || className === title ? [] : [className];
    if (outcome === "failed") this.#failed += 1;
    this.tests.push(
      testCase({
        scope: isNode ? this.#suites.map(({ name }) => clean(name)).filter((name) => name !== "pytest") : classScope,
        name: /\.(rs|md)$/.test(className) ? title.replace(DOC_TEST_LINE, "") || "(crate)" : clean(title),
        outcome,
        message: isCollection ? open.text.trim().split("\n").at(-1) || said : explain(clean(said), open.text),
        file: attributes.file,
        isPytest: this.#suites.at(-1)?.name === "pytest",
        // Older Surefire names a failure in a class's set-up after the class.
        standIn: isCollection || (outcome === "failed" && className === title && /^(\w+\.)+[A-Z]\w*$/.test(title)),
        flaky: outcome === "passed" && (marks.has("flakyFailure") || marks.has("flakyError")),
      }),
    );
  }
}

// ctest and cargo give a failure's reason as the test's output.
function isReason(tag: string, { attributes, marks }: OpenCase): boolean {
  const isInOutput = attributes.status === "fail" || marks.get("failure")?.type === "assert";
  return FAULTS.has(tag) || (tag === "system-out" && isInOutput);
}

function outcomeOf({ attributes: { status = "", result = "" }, marks }: OpenCase): Outcome {
  if (marks.get("skipped")?.type === "todo") return "skipped";
  if (marks.has("failure") || marks.has("error") || /^(fail|error)/i.test(status)) return "failed";
  const isSkipped = [status, result].some((word) => /^(notrun|disabled|skipped|suppressed|pending)$/i.test(word));
  return isSkipped || marks.has("skipped") ? "skipped" : "passed";
}

// Go's converters and ctest say only "Failed", and jest-junit says nothing: the reason is then in the text.
function explain(message: string, text: string): string {
  return /^(failed)?$/i.test(message) ? text.trim() || message : message;
}
