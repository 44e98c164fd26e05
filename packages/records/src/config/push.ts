import * as z from "zod";
import { glob, strict } from "../fields.ts";

export const pushSchema = strict({
  allow: z.array(glob).default([]).describe("Protected paths that a patch may change."),
});

export type PushSettings = z.output<typeof pushSchema>;
