import * as z from "zod";
import { glob, seconds, strict } from "../fields.ts";

export const pushSchema = strict({
  allow: z.array(glob).default([]).describe("Protected paths that a patch may change."),
  allow_fixtures: z
    .array(glob)
    .default([])
    .describe("Test data that may hold fake secrets and bidirectional controls, but never the run's own keys."),
  max_files: z.int().positive().default(5000).describe("Changed files in one commit."),
  max_file_mb: z.number().positive().max(128).default(10).describe("The size of one changed file."),
  max_total_mb: z.number().positive().max(512).default(64).describe("The size of all changed files together."),
  timeout_s: seconds.default(300).describe("For all of one job's talk with the remote."),
});

export type PushSettings = z.output<typeof pushSchema>;
