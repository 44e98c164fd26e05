import * as z from "zod";
import { strict } from "../fields.ts";

const HOST = String.raw`(?:[A-Za-z0-9](?:[A-Za-z0-9.-]{0,251}[A-Za-z0-9])?|\[[0-9A-Fa-f:.]+\])`;
const HOST_AND_PORT = new RegExp(`^(${HOST})(?::(\\d{1,5}))?$`);
const HTTPS_PORT = 443;

export const egressTargetSchema = strict({
  host: z
    .string()
    .regex(new RegExp(`^${HOST}$`), "must be one exact host")
    .toLowerCase(),
  port: z.int().min(1).max(65_535).default(HTTPS_PORT),
  private: z.boolean().default(false).describe("Lets this name resolve to a private or loopback address."),
});

export type EgressTarget = z.output<typeof egressTargetSchema>;

const shorthand = z
  .string()
  .regex(HOST_AND_PORT, 'must be "host" or "host:port", with no scheme, path or wildcard')
  .transform((entry): z.input<typeof egressTargetSchema> => {
    const [, host = "", port = HTTPS_PORT] = HOST_AND_PORT.exec(entry) ?? [];
    return { host, port: Number(port) };
  })
  .pipe(egressTargetSchema);

export const egressSchema = z
  .array(z.union([shorthand, egressTargetSchema], 'must be "host", "host:port" or an object with host and port'))
  .default([])
  .describe("Hosts to tunnel to.");
