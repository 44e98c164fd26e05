import * as z from "zod";
import { strict, text, variableName } from "../fields.ts";

export const sandboxSchema = strict({
  engine: z.enum(["bwrap", "docker"]).optional(),
  image: text.optional().describe("The image, for the docker engine."),
  mounts: z.array(text).optional().describe("Host paths to mount read-only."),
  env: z.record(variableName, z.string()).optional(),
  workspace: z.enum(["auto", "overlay", "copy"]).optional().describe("How bubblewrap lays out the workspace."),
  limits: strict({
    memory_mb: z.int().positive().optional(),
    processes: z.int().positive().optional(),
    disk_mb: z.int().positive().optional(),
    cpus: z.number().positive().optional(),
  }).optional(),
});

/** The config's sandbox with the job's laid over it. Mounts are absolute. */
export type SandboxSettings = z.output<typeof sandboxSchema>;
