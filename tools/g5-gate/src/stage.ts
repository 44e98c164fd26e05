import { type Fields, problemOf } from "@sealane/records";
import type { Stage } from "@sealane/stage";
import { checkEffort, checkModels, checkRole } from "./agent.ts";
import { checkReviewerFamily } from "./family.ts";
import { Gateways } from "./gateways.ts";
import { checkProbe, probeAge } from "./probe.ts";

export function gateStage(): Stage<"gate"> {
  const gateways = new Gateways();
  return {
    name: "gate",
    async run(input) {
      const { job, blocks, state, signal } = input;
      const fields: Fields<"gate"> = {
        backend: job.agent.backend,
        model: job.agent.model ?? null,
        gateway: job.gateway?.name ?? null,
        probe_age_s: probeAge(blocks.probe),
      };
      try {
        await checkProbe(input, fields.probe_age_s);
        checkRole(job);
        checkEffort(job);
        checkModels(job);
        fields.author_families = checkReviewerFamily(job, state);
        await gateways.checkKey(job, signal);
        fields.providers = await gateways.checkProviders(job, signal);
        return { fields };
      } catch (error) {
        return { fields, problem: problemOf(signal.reason ?? error) };
      }
    },
  };
}
