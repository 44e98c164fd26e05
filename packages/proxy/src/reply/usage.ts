import type { Api, Usage } from "@sealane/records";
import { fieldsOf, type JsonObject } from "../json.ts";

type Totals = Omit<Usage, "by_model">;

export type Tokens = Pick<Totals, "input_tokens" | "cached_input_tokens" | "output_tokens">;

/** Reads a reply's `usage`, so that each count means the same in every format. */
export function tokensOf(usage: JsonObject, api: Api): Tokens {
  if (api === "messages") {
    // Anthropic alone leaves what was read from or written to the cache out of its input count.
    const parts = [usage.input_tokens, usage.cache_read_input_tokens ?? 0, usage.cache_creation_input_tokens ?? 0].map(
      countOf,
    );
    return {
      input_tokens: parts.includes(null) ? null : sum(parts),
      cached_input_tokens: countOf(usage.cache_read_input_tokens),
      output_tokens: countOf(usage.output_tokens),
    };
  }
  const [input, output] = api === "chat" ? ["prompt", "completion"] : ["input", "output"];
  return {
    input_tokens: countOf(usage[`${input}_tokens`]),
    cached_input_tokens: countOf(fieldsOf(usage[`${input}_tokens_details`]).cached_tokens),
    output_tokens: countOf(usage[`${output}_tokens`]),
  };
}

export function usageOfRequest(model: string, tokens: Tokens): Usage {
  const isMetered = tokens.input_tokens !== null && tokens.output_tokens !== null;
  const totals = { requests: 1, unmetered_requests: isMetered ? 0 : 1, ...tokens };
  return { ...totals, by_model: { [model]: totals } };
}

/** A total over nothing that was measured is null. */
export function sumUsage(usages: readonly Usage[]): Usage {
  const byModel = new Map<string, Totals>();
  for (const [model, totals] of usages.flatMap((usage) => Object.entries(usage.by_model))) {
    const before = byModel.get(model);
    byModel.set(model, before ? sumTotals([before, totals]) : totals);
  }
  return { ...sumTotals(usages), by_model: Object.fromEntries(byModel) };
}

function sumTotals(all: readonly Totals[]): Totals {
  const total = (field: keyof Totals): number | null => sum(all.map((totals) => totals[field]));
  return {
    requests: total("requests") ?? 0,
    unmetered_requests: total("unmetered_requests") ?? 0,
    input_tokens: total("input_tokens"),
    cached_input_tokens: total("cached_input_tokens"),
    output_tokens: total("output_tokens"),
  };
}

function sum(counts: (number | null)[]): number | null {
  const measured = counts.filter((count) => count !== null);
  return measured.length > 0
    ? Math.min(
        measured.reduce((a, b) => a + b),
        Number.MAX_SAFE_INTEGER,
      )
    : null;
}

function countOf(value: unknown): number | null {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : null;
}
