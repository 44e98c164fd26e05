import * as z from "zod/mini";
import { count, described, digest } from "../fields.ts";

export const receiptFields = z.object({
  seq: described(count, "The number of the ledger line, from 1."),
  hash: described(digest, "The SHA-256 of that line."),
  offset: described(count, "The byte at which that line starts."),
  verified: z.boolean(),
});
