import { text as readText } from "node:stream/consumers";
import { jsonOrNothing, listSome, messageOf, parseOrThrow, SealaneError } from "@sealane/records";
import { openInput } from "@sealane/stage";
import * as z from "zod/mini";

const testList = z.pipe(
  z.transform((value) => (typeof value === "string" ? (jsonOrNothing(value) ?? value) : value)),
  z.array(z.string(), "must be a list of test names, or JSON for one in a string"),
);

const rowSchema = z
  .object({
    instance_id: z.string(),
    repo: z.string(),
    base_commit: z.string(),
    version: z.optional(z.coerce.string()),
    problem_statement: z.nullish(z.string()),
    patch: z.nullish(z.string()),
    test_patch: z.string(),
    FAIL_TO_PASS: testList,
    PASS_TO_PASS: testList,
  })
  .check(
    z.refine(
      (row) => [...row.FAIL_TO_PASS, ...row.PASS_TO_PASS].some(Boolean),
      "names no test in FAIL_TO_PASS or PASS_TO_PASS",
    ),
  );

const predictionSchema = z.object({
  instance_id: z.string(),
  model_patch: z.nullable(z.string()),
  model_name_or_path: z.nullish(z.string()),
});

const fields = z.record(z.string(), z.unknown());
const tableSchema = z.record(
  z.string(),
  z.looseObject({
    repo: z.optional(z.string()),
    command: z.optional(z.string()),
    verify: z.optional(fields),
    agent: z.optional(fields),
  }),
);

export type Row = z.output<typeof rowSchema>;
export type Prediction = z.output<typeof predictionSchema>;
export type Table = z.output<typeof tableSchema>;

export async function readRows(file: string, signal: AbortSignal): Promise<Row[]> {
  return [...(await readById(file, rowSchema, signal)).values()];
}

export async function readPredictions(
  file: string,
  rows: Row[],
  signal: AbortSignal,
): Promise<Map<string, Prediction>> {
  if (file === "gold") {
    return new Map(
      rows.map(({ instance_id, patch }) => [
        instance_id,
        { instance_id, model_patch: patch ?? null, model_name_or_path: "gold" },
      ]),
    );
  }
  const predictions = await readById(file, predictionSchema, signal);
  const known = new Set(rows.map(({ instance_id }) => instance_id));
  const strays = [...predictions.keys()].filter((id) => !known.has(id));
  if (strays.length > 0) {
    throw new SealaneError(
      "invalid_input",
      `${file}: no row for ${listSome(strays)}. Use the data set that these predictions were made for.`,
    );
  }
  return predictions;
}

export async function readTable(file: string, signal: AbortSignal): Promise<Table> {
  return parseOrThrow(
    tableSchema,
    parseJson(await readText(openInput(file, signal).bytes), file),
    "invalid_input",
    file,
  );
}

/** Takes a JSON list, JSON Lines, or an object keyed by instance id. */
async function readById<Value extends { instance_id: string }>(
  file: string,
  schema: z.ZodMiniType<Value>,
  signal: AbortSignal,
): Promise<Map<string, Value>> {
  const found = new Map<string, Value>();
  for (const [place, value] of entriesOf(await readText(openInput(file, signal).bytes), file)) {
    const entry = parseOrThrow(schema, value, "invalid_input", `${file}, ${place}`);
    if (found.has(entry.instance_id))
      throw new SealaneError("invalid_input", `${file}, ${place}: ${entry.instance_id} is there twice. Keep one.`);
    found.set(entry.instance_id, entry);
  }
  if (found.size === 0) throw new SealaneError("invalid_input", `${file} has no entries.`);
  return found;
}

function entriesOf(content: string, file: string): [place: string, value: unknown][] {
  if (content.startsWith("PAR1"))
    throw new SealaneError("invalid_input", `${file} is Parquet. Save it as JSON Lines first.`);
  const whole = /^\s*(\[|\{\s*\n)/.test(content) ? parseJson(content, file) : jsonOrNothing(content);
  if (Array.isArray(whole)) return whole.map((value, at) => [`entry ${at + 1}`, value]);
  if (whole instanceof Object) {
    if (!Object.values(whole).every((value) => value instanceof Object)) return [["entry 1", whole]];
    return Object.entries(whole).map(([id, value]) => [id, { instance_id: id, ...value }]);
  }
  return content
    .split("\n")
    .flatMap((line, at) => (line.trim() ? [[`line ${at + 1}`, parseJson(line, `${file}, line ${at + 1}`)]] : []));
}

function parseJson(json: string, subject: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new SealaneError("invalid_input", `${subject}: is not JSON (${messageOf(error)}).`);
  }
}
