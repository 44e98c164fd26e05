import { policyDigest } from "@sealane/proxy";
import { isWithin, listSome, type Problem, statsOf } from "@sealane/records";
import { hiddenPaths } from "@sealane/sandbox";
import type { Stage, StageInput } from "@sealane/stage";
import { bootId, sandboxDigest, sandboxSpec } from "@sealane/workspace";
import { shapeOf } from "./canaries/upstream.ts";
import type { Check } from "./checks/check.ts";
import { type Probe, probe } from "./probe.ts";

// A third of the gate's 900 s, which leaves a shared probe ten minutes to reach it.
const SHARED_FOR_MS = 300_000;

export const probeStage: Stage<"probe"> = {
  name: "probe",
  async run(input) {
    const digest = await sandboxDigest(input);
    const boot = bootId();
    const host = { boot, uid: process.getuid?.(), path: process.env.PATH, home: process.env.HOME };
    const { value, reused } = await sharedProbe(input, { digest, host });
    const fields = {
      checks: value.checks,
      sandbox: value.sandbox,
      probed_at: new Date(value.probedAt).toISOString(),
      boot_id: boot,
      sandbox_digest: digest,
      egress_digest: policyDigest(input.blocks.proxy),
      reused,
    };
    const problem = problemIn(value.checks);
    return problem ? { fields, problem } : { fields };
  },
};

async function sharedProbe(input: StageInput<"probe">, inputs: object): Promise<{ value: Probe; reused: boolean }> {
  const shape = shapeOf(input.blocks.proxy);
  const hidden = hiddenPaths(sandboxSpec(input)).filter(isFileOrFolder);
  const cached = (beneathMounts: string[]): Promise<{ value: Probe; reused: boolean }> =>
    input.state.cache.value(
      { kind: "probe", inputs: { ...inputs, shape, beneathMounts } },
      () => probe(input, shape, hidden),
      {
        signal: input.signal,
        usable: ({ probedAt }) => isRecent(probedAt) && (!input.fresh || probedAt >= performance.timeOrigin),
        keep: ({ checks }) => !problemIn(checks),
      },
    );

  // Another job's probe speaks for this job's hidden paths too, unless one lies beneath something that is mounted.
  const shared = await cached([]);
  const { mounts, sought } = shared.value;
  const beneathMounts = hidden.filter((path) => mounts.some((mount) => isWithin(path, mount)));
  return beneathMounts.every((path) => sought.includes(path)) ? shared : cached(beneathMounts);
}

function isRecent(time: number): boolean {
  const age = Date.now() - time;
  return age >= 0 && age < SHARED_FOR_MS;
}

function isFileOrFolder(path: string): boolean {
  const stats = statsOf(path);
  return stats !== undefined && (stats.isFile() || stats.isDirectory());
}

function problemIn(checks: Check[]): Problem | undefined {
  const failed = checks.filter(({ ok }) => !ok).map(({ name, observed }) => `${name} (${observed})`);
  if (failed.length === 0) return undefined;
  return {
    code: "isolation_broken",
    message: `The sandbox does not isolate: ${listSome(failed, 8)}. Look for a wrapper around the engine on PATH, and at sandbox.mounts.`,
  };
}
