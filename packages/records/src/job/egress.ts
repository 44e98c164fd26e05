import * as z from "zod/mini";
import { matching, strict, withDefault } from "../fields.ts";

const HOST = String.raw`(?:[A-Za-z0-9](?:[A-Za-z0-9.-]{0,251}[A-Za-z0-9])?|\[[0-9A-Fa-f:.]+\])`;
const HOST_AND_PORT = new RegExp(`^(${HOST})(?::(\\d{1,5}))?$`);
const HTTPS_PORT = 443;

export const egressTargetSchema = strict({
  host: matching(new RegExp(`^${HOST}$`), "must be one exact host").check(z.toLowerCase()),
  port: withDefault(z.int().check(z.minimum(1), z.maximum(65_535)), HTTPS_PORT),
  private: withDefault(z.boolean(), false, "Lets this name resolve to a private or loopback address."),
});

export type EgressTarget = z.output<typeof egressTargetSchema>;

const shorthand = z.pipe(
  z.pipe(
    matching(HOST_AND_PORT, 'must be "host" or "host:port", with no scheme, path or wildcard'),
    z.transform((entry): z.input<typeof egressTargetSchema> => {
      const [, host = "", port = HTTPS_PORT] = HOST_AND_PORT.exec(entry) ?? [];
      return { host, port: Number(port) };
    }),
  ),
  egressTargetSchema,
);

export const egressSchema = withDefault(
  z.array(z.union([shorthand, egressTargetSchema], 'must be "host", "host:port" or an object with host and port')),
  [],
  "Hosts to tunnel to.",
);
