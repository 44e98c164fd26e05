import { closest, distance } from "fastest-levenshtein";
import * as z from "zod/mini";
import { type Digest, DIGEST_PATTERN } from "./digest.ts";

/** An object that refuses unknown keys and suggests the nearest known one. */
export function strict<Shape extends z.core.$ZodShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const explain = (key: string): string => {
    const nearest = closest(key, known);
    const isNear = key.length < 100 && distance(key, nearest) <= Math.max(2, key.length / 2);
    const remedy = isNear ? `did you mean "${nearest}"?` : `the known ones are ${known.join(", ")}`;
    return `unknown field ${JSON.stringify(key.slice(0, 100))}; ${remedy}`;
  };
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? issue.keys.map(explain).join("; ") : undefined),
  });
}

/** A copy that has a description in the JSON Schema. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string | undefined): Schema {
  return description ? schema.check(z.describe(description)) : schema;
}

export function optional<Schema extends z.ZodMiniType>(
  schema: Schema,
  description?: string,
): z.ZodMiniOptional<Schema> {
  return described(z.optional(schema), description);
}

export function withDefault<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: z.core.util.NoUndefined<z.output<Schema>>,
  description?: string,
): z.ZodMiniDefault<Schema> {
  // Described inside, since a copy of the outer schema would give every parse the same array.
  // oxlint-disable-next-line no-underscore-dangle -- zod's own name
  return z._default(described(schema, description), value);
}

export function matching(pattern: RegExp, message: string): z.ZodMiniString<string> {
  return z.string().check(z.regex(pattern, message));
}

/** For a rule that spans fields: names the field at fault, by its dotted path. */
export function refuser(context: z.core.$RefinementCtx): (field: string, message: string) => void {
  return (field, message) => context.addIssue({ code: "custom", path: field.split("."), message });
}

/** Text that can be an argument or a path: not blank, and free of NUL. */
export const text = z.string().check(
  z.minLength(1, { error: "must not be empty", abort: true }),
  z.regex(/^[^\0]*$/, "must not contain a NUL character"),
  z.refine((value) => value.trim() !== "", "must not be blank"),
);

export const digest = matching(DIGEST_PATTERN, "must be sha256: and 64 hex digits") as z.ZodMiniType<Digest>;

export const variableName = matching(/^[A-Za-z_]\w*$/, "must be the name of an environment variable");

export const glob = text.check(
  z.regex(/^(?!\/|!|(.*\/)?\.\.(\/|$))/, 'must be relative to the repository\'s root, with no ".." and no leading "!"'),
);

/** A week at most, which also keeps it inside a timer's range. */
export const seconds = z.number().check(z.positive(), z.maximum(604_800));

export const count = z.int().check(z.nonnegative());

export const positiveInt = z.int().check(z.positive());
