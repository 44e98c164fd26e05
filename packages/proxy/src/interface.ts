import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Denial, FailureClass, Policy, Usage } from "@sealane/records";

export interface ProxyOptions {
  policy: Policy;
  key?: string | undefined;
  /** Called once, when the first request is refused for lack of budget. */
  onBudgetSpent?(): void;
  /** Called each time that `Witness.failure` is set. */
  onFailure?(failure: GatewayFailure): void;
  /** How long a gateway or a tunnel may stay silent. */
  idleMs?: number;
}

/** One request from the sandbox. */
export interface Call {
  request: IncomingMessage;
  response: ServerResponse;
  target: string;
  /** Aborts when the client leaves or the proxy closes. */
  left: AbortSignal;
}

export interface GatewayFailure {
  class: FailureClass;
  status: number | null;
  message: string;
  retryAfterMs?: number;
}

/** What the proxy saw. The agent cannot write to it. */
export interface Witness {
  /** Null where the policy has no model route. */
  usage: Usage | null;
  denied: Denial[];
  advisorCalls: number;
  budgetExceeded: boolean;
  /** How the agent's last request to the gateway failed, if it did. The advisor's requests do not count. */
  failure?: GatewayFailure;
  /** One JSON line a request, with no key and no body. */
  log: string;
}

/** One policy, enforced for one run. It listens nowhere: the sandbox hands it connections. */
export interface Proxy {
  accept(connection: Duplex): void;
  /** Ends every connection. */
  close(): Promise<Witness>;
}
