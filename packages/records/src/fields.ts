import { closest, distance } from "fastest-levenshtein";
import * as z from "zod";
import { type Digest, DIGEST_PATTERN } from "./digest.ts";

/** An object that refuses unknown keys and suggests the nearest known one. */
export function strict<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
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

/** For a rule that spans fields: names the field at fault, by its dotted path. */
export function refuser(context: z.RefinementCtx): (field: string, message: string) => void {
  return (field, message) => context.addIssue({ code: "custom", path: field.split("."), message });
}

/** Text that can be an argument or a path: not blank, and free of NUL. */
export const text = z
  .string()
  .min(1, { error: "must not be empty", abort: true })
  .regex(/^[^\0]*$/, "must not contain a NUL character")
  .refine((value) => value.trim() !== "", "must not be blank");

export const digest = z.string().regex(DIGEST_PATTERN, "must be sha256: and 64 hex digits") as z.ZodType<Digest>;

export const variableName = z.string().regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable");

export const glob = text.regex(
  /^(?!\/|!|(.*\/)?\.\.(\/|$))/,
  'must be relative to the repository\'s root, with no ".." and no leading "!"',
);

/** A week at most, which also keeps it inside a timer's range. */
export const seconds = z.number().positive().max(604_800);

export const count = z.int().nonnegative();
