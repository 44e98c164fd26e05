import { existsSync } from "node:fs";
import { isIP } from "node:net";
import { resolve } from "node:path";
import { renderPolicy } from "@sealane/proxy";
import { digestOfJson, PROXY_PORT, SealaneError } from "@sealane/records";
import { type ArgumentsOf, forEachJob, type OptionTable, type Session, type StreamArguments } from "@sealane/stage";
import { NOT_ENFORCED, renderNginx, type Site } from "./config.ts";

// Debian and Alpine, Red Hat, SUSE, macOS.
const CA_BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
] as const;

export const NGINX_OPTIONS = {
  listen: { type: "number", describe: `For nginx: the first port on 127.0.0.1 [${PROXY_PORT}]` },
  "ca-file": { type: "string", describe: "For nginx: the CAs that it trusts [the system's]" },
} as const satisfies OptionTable;

/** Prints one config for the whole input, or nothing if a line is bad. */
export async function printNginxConfig(
  args: StreamArguments & ArgumentsOf<typeof NGINX_OPTIONS>,
  session: Session,
): Promise<number> {
  const sites = new Map<string, Site>();
  const exitCode = await forEachJob(args, session, {
    async onJob(job) {
      if (!job.gateway) return 0;
      const { routes, headers, added_headers } = renderPolicy(job);
      const site = { gateway: job.gateway, routes, headers, added_headers };
      const identity = digestOfJson(site);
      if (!sites.has(identity)) sites.set(identity, { ...site, jobs: [] });
      sites.get(identity)?.jobs.push(job.id);
      return 0;
    },
    writesRecords: false,
  });
  if (exitCode !== 0) return exitCode;

  const { getServers } = await import("node:dns");
  const config = renderNginx([...sites.values()], {
    firstPort: firstPort(args.listen, sites.size),
    caFile: caFile(args["ca-file"]),
    // nginx takes no zone, and wants an IPv6 address in brackets.
    resolvers: getServers()
      .filter((server) => !server.includes("%"))
      .map((server) => (isIP(server) === 6 ? `[${server}]` : server)),
  });
  await session.print(config);
  if (sites.size === 0) session.note("No job has a gateway, so the config serves nothing.");
  session.note(`nginx cannot enforce ${NOT_ENFORCED.join("; ")}.`);
  return 0;
}

function firstPort(port = PROXY_PORT, count: number): number {
  if (Number.isInteger(port) && port >= 1 && port + Math.max(count, 1) <= 65_536) return port;
  throw new SealaneError("invalid_usage", "--listen takes a port from 1 to 65535, with room for one port a gateway.");
}

function caFile(named: string | undefined): string {
  if (named === undefined) return CA_BUNDLES.find((path) => existsSync(path)) ?? CA_BUNDLES[0];
  if (existsSync(named)) return resolve(named);
  throw new SealaneError("invalid_usage", `--ca-file: ${named} does not exist.`);
}
