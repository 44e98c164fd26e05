import type { Gateway } from "./gateway.ts";

export interface Provenance {
  provider: "omniroute";
  endpoint: string;
  pass_through: "not_attested";
}

/** OmniRoute may change a request after the proxy, so whatever went through it says so. */
export function provenanceOf(gateway: Gateway | null): Provenance | undefined {
  if (gateway?.kind !== "omniroute") return undefined;
  return { provider: "omniroute", endpoint: gateway.url, pass_through: "not_attested" };
}
