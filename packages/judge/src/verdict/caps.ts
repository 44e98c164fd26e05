import { clip } from "@sealane/records";
import type { Failure } from "./compare.ts";

const MAX_FAILURES = 100;
const MAX_IDS = 1000;
const ID_LENGTH = 1000;

/** Cuts each list to a length that suits a record, and gives the full length of those that were cut. */
export function capLists<Lists extends Record<string, string[] | Failure[]>>(
  lists: Lists,
): Lists & { totals?: Record<string, number> } {
  const totals: Record<string, number> = {};
  const capped = Object.entries(lists).map(([name, items]) => {
    const max = name === "failures" ? MAX_FAILURES : MAX_IDS;
    if (items.length > max) totals[name] = items.length;
    const shorten = (item: string | Failure): string | Failure =>
      typeof item === "string" ? clip(item, ID_LENGTH) : { id: clip(item.id, ID_LENGTH), message: item.message };
    return [name, items.slice(0, max).map(shorten)];
  });
  return { ...(Object.fromEntries(capped) as Lists), ...(Object.keys(totals).length > 0 && { totals }) };
}
