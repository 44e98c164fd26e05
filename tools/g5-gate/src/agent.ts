import {
  BACKEND_NAMES,
  BACKENDS,
  deniedModelMatcher,
  listSome,
  MODEL_NAME,
  nameMatcher,
  type PinnedJob,
  SealaneError,
  sentModelPattern,
  wireModel,
} from "@sealane/records";

export function checkRole({ role, agent: { backend, advisor }, gateway }: PinnedJob): void {
  if (role === "reviewer" && !BACKENDS[backend].canReview) {
    const reviewers = BACKEND_NAMES.filter((name) => BACKENDS[name].canReview);
    throw new SealaneError(
      "role_denied",
      `The ${backend} back end is for workers only. A reviewer needs one of ${reviewers.join(", ")}.`,
    );
  }
  if (advisor && role === "reviewer")
    throw new SealaneError("role_denied", "Only a worker may have agent.advisor. Remove it.");
  if (advisor && !gateway) {
    throw new SealaneError(
      "role_denied",
      "agent.advisor is reached through a gateway, and this job has none. Name one, or remove the advisor.",
    );
  }
}

export function checkEffort({ agent: { backend, effort } }: PinnedJob): void {
  const { efforts } = BACKENDS[backend];
  if (!effort || efforts.includes(effort)) return;
  const remedy = efforts.length > 0 ? `Use one of ${efforts.join(", ")}.` : "Remove agent.effort.";
  throw new SealaneError("effort_denied", `The ${backend} back end has no effort "${effort}". ${remedy}`);
}

export function checkModels(job: PinnedJob): void {
  const { backend, model, advisor } = job.agent;
  if (backend === "opencode" && !/^[^/]+\/[^/]/.test(model ?? "")) {
    refuse("agent.model", 'must have the form "provider/model" for opencode, as in "openai/gpt-5.5"');
  }
  if (model) checkModel(job, "agent.model", model, sentModelPattern(job) ?? model);
  if (!advisor) return;
  const sentAdvisor = wireModel(job, advisor) ?? advisor;
  checkModel(job, "agent.advisor", advisor, sentAdvisor);
  if (model && nameMatcher([sentModelPattern(job) ?? model])(sentAdvisor)) {
    refuse("agent.advisor", "is the job's own model, so its calls could not be told apart. Name another");
  }
}

/** A pattern may be written for the job's spelling of a model or for the gateway's. */
function checkModel({ gateway, deny_models }: PinnedJob, field: string, written: string, sent: string): void {
  // The policy holds the name as a pattern, so a * in it would let other models through.
  if (gateway && (!MODEL_NAME.test(written) || written.includes("*"))) {
    refuse(field, 'must be one model\'s name: up to 200 ASCII characters, with no space, "," or "*"');
  }
  const denying = deny_models.find((pattern) => [written, sent].some(deniedModelMatcher([pattern])));
  if (denying) refuse(field, `"${written}" matches "${denying}" in deny_models. Name another`);
  if (gateway?.models && ![written, sent, sent.replace(/^cx\//, "")].some(nameMatcher(gateway.models))) {
    refuse(field, `"${written}" is not among the models of gateway "${gateway.name}": ${listSome(gateway.models)}`);
  }
}

function refuse(field: string, fault: string): never {
  throw new SealaneError("model_denied", `${field} ${fault}.`);
}
