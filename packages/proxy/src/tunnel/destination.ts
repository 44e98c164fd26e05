import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import type { LookupFunction } from "node:net";
import type { EgressTarget } from "@sealane/records";
import { operatorProxyFor } from "../network/operator-proxy.ts";
import { Refusal } from "../request/refusal.ts";
import { mayConnect, withoutBrackets } from "./addresses.ts";

export interface Destination {
  host: string;
  port: number;
  /** Gives the addresses that were checked, so that a second answer from DNS cannot differ. */
  lookup: LookupFunction;
  proxy: URL | undefined;
}

/** Checks `host:port` against the list, and then the addresses that it resolves to. */
export async function findDestination(
  authority: string,
  scheme: "http" | "https",
  listed: EgressTarget[],
): Promise<Destination> {
  const target = listed.find(({ host, port }) => `${host}:${port}` === authority.toLowerCase());
  if (!target) throw new Refusal(403, "the host and port are not in egress");
  const host = withoutBrackets(target.host);
  const proxy = await operatorProxyFor(new URL(`${scheme}://${authority}`));
  // Behind a proxy, outside names often resolve there only.
  const addresses = await lookup(host, { all: true }).catch((error: unknown) => (proxy ? [] : Promise.reject(error)));
  const found = addresses.map(({ address }) => address);
  if (!(await mayConnect(target, found))) {
    throw new Refusal(
      403,
      `the name has a private address. If that is meant, list ${JSON.stringify({ ...target, private: true })}`,
    );
  }
  return { host, port: target.port, lookup: answering(addresses), proxy };
}

function answering(addresses: LookupAddress[]): LookupFunction {
  return (_host, { all }, answer) =>
    setImmediate(answer, null, all ? addresses : (addresses[0]?.address ?? ""), addresses[0]?.family);
}
