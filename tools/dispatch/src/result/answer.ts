import { clip, jsonOrNothing, LIMITS, listSome, messageOf, MIB, type PinnedJob, SealaneError } from "@sealane/records";
import type { DispatchFields, Work } from "../work.ts";
import type { Secrets } from "./secrets.ts";

type Answer = Exclude<DispatchFields["answer"], undefined>;

/** Lists what is wrong with an answer. */
type AnswerCheck = (answer: Answer) => string[];

const MAX_ANSWER_BYTES = MIB;
// The record that carries it must stay readable to the next tool.
const MAX_DEPTH = LIMITS.depth / 2;

/** Throws if the schema is wrong, so call it before any token is spent. */
export async function compileSchema(schema: NonNullable<PinnedJob["output_schema"]>): Promise<AnswerCheck> {
  const isDraft7 = String(schema.$schema).includes("draft-07");
  const Ajv = isDraft7 ? (await import("ajv")).Ajv : (await import("ajv/dist/2020.js")).Ajv2020;
  try {
    // An unknown keyword is refused, since a misspelt one would check nothing.
    const validate = new Ajv({
      strict: false,
      strictSchema: true,
      validateFormats: false,
      ownProperties: true,
    }).compile(schema);
    if ("$async" in validate) throw new Error("$async is not a JSON Schema keyword");
    return (answer) =>
      validate(answer) ? [] : (validate.errors ?? []).map((error) => `answer${error.instancePath} ${error.message}`);
  } catch (error) {
    throw new SealaneError("invalid_input", `output_schema: ${messageOf(error)}.`);
  }
}

/** A reviewer's answer is the JSON with which its final text ends. Without a schema, plain text serves too. */
export function readAnswer(finalText: string, check: AnswerCheck | undefined, secrets: Secrets): Work {
  const refuse = (cause: string): Work => ({
    fields: {},
    problem: { code: "invalid_answer", message: `${cause}. Its log has all that it said. To ask again, pass --fresh.` },
  });
  const text = secrets.blank(Buffer.from(finalText)).toString().trim();
  const json = closingJson(text);
  if (json === undefined && check) return refuse("The reviewer's final message does not end with JSON");

  const answer = json === undefined ? text : json;
  if (isDeeperThan(MAX_DEPTH, answer)) return refuse(`The answer is nested more than ${MAX_DEPTH} deep`);
  const written = Buffer.from(JSON.stringify(answer));
  if (written.length > MAX_ANSWER_BYTES) return refuse(`The answer is larger than ${MAX_ANSWER_BYTES / MIB} MiB`);
  const leaked = secrets.find(written);
  if (leaked.length > 0) {
    const message = `The answer holds the value of ${listSome(leaked)} in encoded form, and was withheld.`;
    return { fields: {}, problem: { code: "secret_leaked", message } };
  }
  const faults = check?.(answer) ?? [];
  if (faults.length === 0) return { fields: { answer } };
  return { ...refuse(`The answer does not fit output_schema: ${clip(listSome(faults), 1000)}`), fields: { answer } };
}

// Only at the very end: JSON that comes earlier may be quoted from the work under review.
function closingJson(text: string): Answer | undefined {
  const body = text.replace(/\n```$/, "");
  const lineAfter = (index: number): string => body.slice(body.indexOf("\n", index) + 1);
  const candidates =
    body === text
      ? [text, ...["\n{", "\n[", "\n"].map((start) => text.slice(text.lastIndexOf(start) + 1))]
      : [lineAfter(body.lastIndexOf("\n```") + 1)];
  return candidates.map(jsonOrNothing).find((value) => value !== undefined) as Answer | undefined;
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(depth - 1, child));
}
