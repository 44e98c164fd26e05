import * as z from "zod/mini";
import { described, digest, optional } from "../fields.ts";

export const probeFields = z.object({
  checks: z.array(z.object({ name: z.string(), ok: z.boolean(), tried: z.string(), observed: z.string() })),
  sandbox: z.object({
    engine: z.string(),
    image: optional(z.string(), "The image's id."),
    workspace: z.enum(["overlay", "copy"]),
    limits: described(z.record(z.string(), optional(z.number())), "The caps that are in force."),
  }),
  probed_at: described(z.string(), "When the checks ran. Jobs that share a probe share this."),
  boot_id: z.string(),
  sandbox_digest: digest,
  egress_digest: digest,
  reused: z.boolean(),
});
