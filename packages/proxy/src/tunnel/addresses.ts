import { isIP } from "node:net";
import type { EgressTarget } from "@sealane/records";
import type IpAddr from "ipaddr.js";

export function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

/** Whether a listed host may be reached at the addresses that it resolved to. */
export async function mayConnect(target: EgressTarget, addresses: readonly string[]): Promise<boolean> {
  const isListedAsPrivate = target.private || target.host === "localhost" || isIP(withoutBrackets(target.host)) !== 0;
  if (isListedAsPrivate) return true;
  const { default: ipaddr } = await import("ipaddr.js");
  return addresses.every((address) => isPublic(address, ipaddr));
}

function isPublic(text: string, ipaddr: typeof IpAddr): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === "ipv4") return address.range() === "unicast";
  // On a NAT64 network every IPv4 host has such an address.
  if (address.match(ipaddr.parseCIDR("64:ff9b::/96")))
    return isPublic(address.toByteArray().slice(-4).join("."), ipaddr);
  return address.range() === "unicast" && address.match(ipaddr.parseCIDR("2000::/3"));
}
