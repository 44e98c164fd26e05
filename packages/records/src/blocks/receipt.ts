import * as z from "zod";
import { count, digest } from "../fields.ts";

export const receiptFields = z.object({ seq: count, hash: digest, verified: z.boolean() });
