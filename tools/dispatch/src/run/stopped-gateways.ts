import { canonicalJson, type FailureClass, type Gateway, type PinnedJob, SealaneError } from "@sealane/records";

// Two gateways with one address and different keys have different accounts.
const accountOf = ({ url, key_env, key_command }: Gateway): string => canonicalJson({ url, key_env, key_command });

/** The gateways on which, in this run, no further job can succeed. */
export class StoppedGateways {
  readonly #causes = new Map<string, string>();

  learn({ id, gateway }: PinnedJob, failure: FailureClass | undefined): void {
    if (!gateway || (failure !== "auth" && failure !== "out_of_credits")) return;
    this.#causes.set(accountOf(gateway), `${id} failed on gateway "${gateway.name}" with ${failure}`);
  }

  refuseIfStopped({ gateway }: PinnedJob): void {
    const cause = gateway && this.#causes.get(accountOf(gateway));
    if (!cause) return;
    throw new SealaneError(
      "gateway_stopped",
      `Not started, because ${cause}. Mend that and run again, or name another gateway with --provider.`,
    );
  }
}
