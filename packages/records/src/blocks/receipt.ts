import * as z from "zod";
import { count, digest } from "../fields.ts";

export const receiptFields = z.object({
  seq: count.describe("The number of the ledger line, from 1."),
  hash: digest.describe("The SHA-256 of that line."),
  offset: count.describe("The byte at which that line starts."),
  verified: z.boolean(),
});
