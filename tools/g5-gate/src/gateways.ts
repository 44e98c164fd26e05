import { fetchModelList, rememberingKeys } from "@sealane/proxy";
import { canonicalJson, clip, listSome, type PinnedJob, SealaneError } from "@sealane/records";
import memoize from "memoize";

/** Asks each gateway for its key and its model list once a run, however many jobs use it. */
export class Gateways {
  readonly #keyOf = rememberingKeys();
  readonly #listOf = memoize(fetchModelList, { cacheKey: ([gateway]) => canonicalJson(gateway) });

  async checkKey({ gateway }: PinnedJob, signal: AbortSignal): Promise<void> {
    if (gateway) await this.#keyOf(gateway, signal);
  }

  /** Returns the providers that the list showed. */
  async checkProviders({ gateway }: PinnedJob, signal: AbortSignal): Promise<string[] | undefined> {
    if (!gateway?.providers) return undefined;
    const key = await this.#keyOf(gateway, signal);
    const { providers, fault } = await this.#listOf(gateway, key, signal);
    const refuse = (cause: string): never => {
      throw new SealaneError(
        "provider_denied",
        `Gateway "${gateway.name}" ${cause}, or change its "providers" in the config.`,
      );
    };

    if (fault) refuse(`cannot show its providers: ${fault}. Have it serve /v1/models`);
    const named = providers.filter((provider) => provider !== null);
    if (named.length < providers.length) refuse("lists a model with no provider. Remove that model from it");
    const allowed = new Set(gateway.providers.map((provider) => provider.toLowerCase()));
    const others = named
      .filter((provider) => !allowed.has(provider.toLowerCase()))
      .map((provider) => clip(provider, 80));
    if (others.length > 0) refuse(`lists providers that are not allowed: ${listSome(others)}. Remove them from it`);
    return [...new Set(named.map((provider) => provider.toLowerCase()))].toSorted();
  }
}
