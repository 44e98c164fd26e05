import * as z from "zod/mini";
import { count, described } from "../fields.ts";

// What was not measured is null, never 0.
const measured = z.nullable(count);

const tokens = z.object({
  requests: count,
  unmetered_requests: described(count, "Requests that gave no input or no output count, which the totals then lack."),
  input_tokens: described(measured, "Includes cached tokens."),
  cached_input_tokens: described(measured, "The input tokens that were read from the provider's cache."),
  output_tokens: described(measured, "Includes reasoning tokens."),
});

export const usageSchema = z.extend(tokens, { by_model: z.record(z.string(), tokens) });

export type Usage = z.output<typeof usageSchema>;

export const denialSchema = z.object({ method: z.string(), target: z.string(), reason: z.string() });

/** A request that the proxy refused. */
export type Denial = z.output<typeof denialSchema>;

export const failureClassSchema = z.enum([
  "out_of_credits",
  "rate_limited",
  "overloaded",
  "auth",
  "context_length",
  "timeout",
  "network",
  "other",
]);

export type FailureClass = z.output<typeof failureClassSchema>;
