import { type Chain, formatCount } from "@sealane/records";

/** A count that may lack what the proxy could not see. With no count and nothing lacking, no model was used. */
export interface Measure {
  count: number | null;
  isShort: boolean;
}

export type Spend = Record<"requests" | "input" | "output", Measure>;

export function spendOf({ pinned, blocks: { dispatch } }: Chain, wasDispatched: boolean): Spend {
  const usage = dispatch?.usage;
  // A dispatch that was cut short, or whose block is damaged, does not say what it reached.
  const hadNoModel = pinned?.job.gateway === null && pinned.job.agent.egress.length === 0;
  const isIdle = !wasDispatched || dispatch?.status === "skipped" || hadNoModel;
  const traffic = dispatch?.traffic ?? (isIdle ? "none" : "not_metered");
  if (!usage || traffic === "none" || traffic === "not_metered") {
    const unknown = { count: null, isShort: traffic !== "none" };
    return { requests: unknown, input: unknown, output: unknown };
  }
  const isTunnelled = traffic === "partly_metered";
  const tokens = (count: number | null): Measure => ({
    count: usage.requests === 0 && !isTunnelled ? 0 : count,
    isShort: isTunnelled || usage.unmetered_requests > 0,
  });
  return {
    requests: { count: usage.requests, isShort: isTunnelled },
    input: tokens(usage.input_tokens),
    output: tokens(usage.output_tokens),
  };
}

export function sumMeasures(measures: readonly Measure[]): Measure {
  const counts = measures.flatMap(({ count }) => count ?? []);
  return {
    count: counts.length > 0 ? counts.reduce((sum, count) => sum + count) : null,
    isShort: measures.some(({ isShort }) => isShort),
  };
}

export const tokensOf = ({ input, output }: Spend): Measure => sumMeasures([input, output]);

export function formatMeasure({ count, isShort }: Measure): string {
  if (isShort) return count ? `≥ ${formatCount(count)}` : "unmeasured";
  return count === null ? "-" : formatCount(count);
}
