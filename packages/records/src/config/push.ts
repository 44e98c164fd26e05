import * as z from "zod/mini";
import { glob, positiveInt, seconds, strict, withDefault } from "../fields.ts";

export const pushSchema = strict({
  allow: withDefault(z.array(glob), [], "Protected paths that a patch may change."),
  allow_fixtures: withDefault(
    z.array(glob),
    [],
    "Test data that may hold fake secrets and bidirectional controls, but never the run's own keys.",
  ),
  max_files: withDefault(positiveInt, 5000, "Changed files in one commit."),
  max_file_mb: withDefault(z.number().check(z.positive(), z.maximum(128)), 10, "The size of one changed file."),
  max_total_mb: withDefault(
    z.number().check(z.positive(), z.maximum(512)),
    64,
    "The size of all changed files together.",
  ),
  timeout_s: withDefault(seconds, 300, "For all of one job's talk with the remote."),
});

export type PushSettings = z.output<typeof pushSchema>;
