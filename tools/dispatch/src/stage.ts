import { problemOf, provenanceOf, SealaneError } from "@sealane/records";
import type { Outcome, Stage } from "@sealane/stage";
import { bootId, sandboxDigest, withWorkspace, type Workspace } from "@sealane/workspace";
import { creditAuthors } from "./result/authors.ts";
import { checkScope } from "./result/scope.ts";
import { somePaths } from "./result/some-paths.ts";
import { reuseOr } from "./reuse.ts";
import { applyGivenPatch } from "./run/given-patch.ts";
import { runAgent } from "./run/retries.ts";
import { StoppedGateways } from "./run/stopped-gateways.ts";
import { assign, type DispatchFields, type DispatchInput } from "./work.ts";

export function dispatchStage(): Stage<"dispatch"> {
  const stopped = new StoppedGateways();
  return {
    name: "dispatch",
    drainsInput: true,
    async run(input) {
      const outcome = await dispatch(input, stopped).catch((error: unknown) => ({
        fields: {},
        problem: problemOf(input.signal.reason ?? error),
      }));
      return { ...outcome, fields: { ...provenanceOf(input.job.gateway), ...outcome.fields } } as Outcome<"dispatch">;
    },
  };
}

async function dispatch(input: DispatchInput, stopped: StoppedGateways): Promise<Outcome<"dispatch">> {
  const { job } = input;
  await checkProbeStillHolds(input);
  return withWorkspace(input, async (workspace) => {
    const assignment = await assign(input, workspace);
    const { work, stored } = await reuseOr(assignment, () =>
      job.agent.backend === "patch" ? applyGivenPatch(assignment) : runAgent(assignment, stopped),
    );
    creditAuthors(assignment, work.fields);

    const scope = checkScope(assignment, work.fields);
    const fields = { ...work.fields, ...missingContent(workspace), violations: scope.violations };
    return { fields, problem: work.problem ?? scope.problem, stored } as Outcome<"dispatch">;
  });
}

// The probe's age is the gate's business: a job may wait here for hours.
async function checkProbeStillHolds(input: DispatchInput): Promise<void> {
  const { probe } = input.blocks;
  const remedy = "Run netprobe and g5-gate again, on this machine and with this environment.";
  if (probe.boot_id !== bootId()) {
    throw new SealaneError("probe_stale", `The job was admitted on another machine, or before a restart. ${remedy}`);
  }
  if (probe.sandbox_digest !== (await sandboxDigest(input))) {
    throw new SealaneError("probe_stale", `The sandbox has changed since it was probed. ${remedy}`);
  }
}

function missingContent({ trees: { missing } }: Workspace): DispatchFields {
  const pathsOf = (wanted: string): string[] => missing.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  return { missing_submodules: somePaths(pathsOf("submodule")), missing_lfs: somePaths(pathsOf("lfs")) };
}
