import * as z from "zod";
import { digest } from "../fields.ts";

export const probeFields = z.object({
  checks: z.array(z.object({ name: z.string(), ok: z.boolean(), tried: z.string(), observed: z.string() })),
  sandbox: z.object({
    engine: z.string(),
    image: z.string().optional().describe("The image's id."),
    workspace: z.enum(["overlay", "copy"]),
    limits: z.record(z.string(), z.number().optional()).describe("The caps that are in force."),
  }),
  probed_at: z.string().describe("When the checks ran. Jobs that share a probe share this."),
  boot_id: z.string(),
  sandbox_digest: digest,
  egress_digest: digest,
  reused: z.boolean(),
});
