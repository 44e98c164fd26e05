import { hash } from "node:crypto";
import { SealaneError } from "@sealane/records";

/** Reads `--shard I/N` into a test of whether an id belongs to that shard, the same on every machine. */
export function shardFilter(shard = "1/1"): (id: string) => boolean {
  const [index = 0, total = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(shard)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total) {
    throw new SealaneError("invalid_usage", "--shard takes I/N, with I from 1 to N, as in 2/8.");
  }
  return (id) => Number.parseInt(hash("sha256", id).slice(0, 12), 16) % total === index - 1;
}
