import type { Duplex } from "node:stream";
import type { Denial, FailureClass, Usage } from "@sealane/records";

/** What the proxy saw. The agent cannot write to it. */
export interface Witness {
  /** Null where the policy has no model route. */
  usage: Usage | null;
  denied: Denial[];
  advisorCalls: number;
  budgetExceeded: boolean;
  /** How the last request to the gateway failed, if it did. */
  failure?: { class: FailureClass; status: number | null; message: string; retryAfterMs?: number };
  /** One JSON line a request, with no key and no body. */
  log: string;
}

/** One policy, enforced for one run. It listens nowhere: the sandbox hands it connections. */
export interface Proxy {
  accept(connection: Duplex): void;
  /** Ends every connection. */
  close(): Promise<Witness>;
}
