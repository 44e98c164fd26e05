import { listSome, SealaneError } from "@sealane/records";

// With their modules loaded, the kernel puts these in every namespace. They are down and lead nowhere.
const HARMLESS_INTERFACE = /^(lo|(tunl|sit|gre|gretap|erspan|ip_vti|ip6_vti|ip6tnl|ip6gre)0)$/;

/** `devices` is a sandbox's /proc/net/dev. */
export function networkFaults(devices: string): string[] {
  const names = [...devices.matchAll(/^\s*([^\s:]+):/gm)].map(([, name = ""]) => name);
  if (!names.includes("lo")) return ["its network interfaces could not be read"];
  return names.filter((name) => !HARMLESS_INTERFACE.test(name)).map((name) => `it has the network interface ${name}`);
}

export function refuseIfAny(faults: string[], suspect: string): void {
  if (faults.length === 0) return;
  throw new SealaneError(
    "sandbox_not_isolated",
    `The sandbox is not isolated: ${listSome(faults)}. Nothing was run. Check ${suspect}, then run netprobe again.`,
  );
}
