import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { type Api, deniedModelMatcher, nameMatcher, type Policy } from "@sealane/records";
import type { Call, GatewayFailure, ProxyOptions, Witness } from "./interface.ts";
import type { Journal } from "./journal.ts";
import { type Client, openClient, replyTo } from "./network/client.ts";
import { keyHeader, targetsOf, upstreamUrl } from "./policy/routes.ts";
import { type KeyForms, keyFormsOf } from "./reply/key-forms.ts";
import { relay, type Relayed } from "./reply/relay.ts";
import { sumUsage, usageOfRequest } from "./reply/usage.ts";
import { Budget } from "./request/budget.ts";
import { parseBody } from "./request/parse-body.ts";
import { BodyReader } from "./request/read-body.ts";
import { Refusal } from "./request/refusal.ts";
import { findWebAccess } from "./request/web-access.ts";

const BYTES_PER_TOKEN = 4;

/** Checks, forwards and meters the requests for a model. */
export class ModelRoutes {
  readonly #policy: Policy;
  readonly #key: string | undefined;
  readonly #secrets: KeyForms;
  readonly #idleMs: number;
  readonly #journal: Journal;
  readonly #onFailure: ProxyOptions["onFailure"];
  readonly #budget: Budget;
  readonly #bodies = new BodyReader();
  #isAllowed: ((model: string) => boolean) | undefined;
  #client: Promise<Client> | undefined;
  #usage = sumUsage([]);
  #advisorCalls = 0;
  #failure: GatewayFailure | undefined;

  constructor({ policy, key, onBudgetSpent, onFailure }: ProxyOptions, idleMs: number, journal: Journal) {
    this.#policy = policy;
    this.#key = key;
    this.#secrets = keyFormsOf(key);
    this.#idleMs = idleMs;
    this.#journal = journal;
    this.#onFailure = onFailure;
    this.#budget = new Budget(policy.budget, onBudgetSpent);
  }

  async serve(call: Call): Promise<void> {
    const { request, response, target, left } = call;
    const { routes, upstream } = this.#policy;
    const api = routes.find((route) => route.method === request.method && targetsOf(route).includes(target))?.api;
    if (!api || !upstream) throw new Refusal(403, "the policy has no such route");

    await this.#bodies.read(request, (bytes) => {
      const { model, wantsStream } = this.#check(bytes, api);
      const forward = async (): Promise<number> => {
        const startedAt = performance.now();
        const reply = this.#send(upstream, api, call, bytes);
        const relayed = await relay(reply, { api, wantsStream, secrets: this.#secrets, response, left });
        this.#record(target, model, relayed, Math.round(performance.now() - startedAt));
        return costOf(relayed, bytes.length);
      };
      return this.#budget.spend(forward, () => !left.aborted);
    });
  }

  async close(): Promise<Omit<Witness, "denied" | "log">> {
    (await this.#client?.catch(() => undefined))?.close();
    return {
      usage: this.#policy.routes.length > 0 ? this.#usage : null,
      advisorCalls: this.#advisorCalls,
      budgetExceeded: this.#budget.isExceeded,
      ...(this.#failure && { failure: this.#failure }),
    };
  }

  #check(bytes: Buffer, api: Api): { model: string; wantsStream: boolean } {
    const { body, model } = parseBody(bytes);
    this.#isAllowed ??= modelMatcher(this.#policy);
    if (!this.#isAllowed(model)) throw new Refusal(403, `model "${model}" is not allowed for this job`);
    const webAccess = findWebAccess(body, model, api);
    if (webAccess) throw new Refusal(403, webAccess);
    return { model, wantsStream: body.stream === true };
  }

  async #send(upstream: string, api: Api, { request, target, left }: Call, body: Buffer): Promise<IncomingMessage> {
    const { headers: passed, added_headers } = this.#policy;
    const headers: OutgoingHttpHeaders = {
      ...Object.fromEntries(Object.entries(request.headers).filter(([name]) => passed.includes(name))),
      ...added_headers,
      ...Object.fromEntries(this.#key ? [keyHeader(api, this.#key)] : []),
      "content-length": body.length,
    };
    const client = await (this.#client ??= openClient(new URL(upstream), this.#idleMs));
    return replyTo(
      client.request(upstreamUrl(upstream, target), { method: request.method, headers, signal: left }).end(body),
    );
  }

  #record(target: string, model: string, { status, tokens, failure, isAbandoned }: Relayed, duration_ms: number): void {
    const isAdvisor = model === this.#policy.advisor;
    this.#usage = sumUsage([this.#usage, usageOfRequest(model, tokens)]);
    if (isAdvisor) this.#advisorCalls++;
    else if (!isAbandoned) this.#failure = failure;
    if (failure && !isAdvisor) this.#onFailure?.(failure);
    const outcome = failure?.class ?? (isAbandoned ? "abandoned" : "ok");
    this.#journal.modelRequest({
      target,
      model,
      ...(isAdvisor && { advisor: true }),
      status,
      outcome,
      ...tokens,
      duration_ms,
    });
  }
}

function modelMatcher({ models, deny_models }: Policy): (model: string) => boolean {
  const [isListed, isDenied] = [nameMatcher(models), deniedModelMatcher(deny_models)];
  return (model) => isListed(model) && !isDenied(model);
}

/** What the budget is charged. Counts that never came are estimated, or leaving early would make a request free. */
function costOf({ status, tokens, roughOutput, isAbandoned }: Relayed, requestBytes: number): number {
  const wasServed = status === null ? isAbandoned : status < 300;
  const [input, output] = wasServed ? [Math.ceil(requestBytes / BYTES_PER_TOKEN), roughOutput] : [0, 0];
  return (tokens.input_tokens ?? input) + (tokens.output_tokens ?? output);
}
