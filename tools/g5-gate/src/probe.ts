import { policyDigest } from "@sealane/proxy";
import { type Fields, SealaneError } from "@sealane/records";
import type { StageInput } from "@sealane/stage";
import { bootId, sandboxDigest } from "@sealane/workspace";

const MAX_AGE_S = 900;

// A clock may be stepped back a little between two tools.
const CLOCK_SLACK_S = 5;

export function probeAge({ probed_at }: Fields<"probe">): number {
  return (Date.now() - Date.parse(probed_at)) / 1000;
}

/** The loop has already seen that the probe's block passed and is this job's. */
export async function checkProbe(input: StageInput<"gate">, age: number): Promise<void> {
  const { probe, proxy } = input.blocks;
  if (age > MAX_AGE_S) refuse(`is ${Math.ceil(age)} s old, and ${MAX_AGE_S} s is the limit`);
  if (!(age >= -CLOCK_SLACK_S)) refuse("is dated in the future, so its age is not known");
  if (probe.boot_id !== bootId()) refuse("ran before a reboot, or on another machine");
  if (probe.egress_digest !== policyDigest(proxy)) refuse("proved another egress policy");
  if (probe.sandbox_digest !== (await sandboxDigest(input)))
    refuse("proved another sandbox than the job would get now");
}

function refuse(fault: string): never {
  throw new SealaneError("probe_stale", `The probe ${fault}. Pipe the job through netprobe --fresh again.`);
}
