import type { EgressTarget } from "@sealane/records";
import { INSIDE } from "@sealane/sandbox";

const LOOPBACK = ["localhost", "127.0.0.1"];

/** Points programs at the tunnel. Loopback stays inside the sandbox, unless it is one of the targets. */
export function proxyEnvironment(targets: readonly EgressTarget[] = []): Record<string, string> {
  const url = `http://127.0.0.1:${INSIDE.proxyPort}`;
  // npm and pnpm take either name to cover all of loopback.
  const direct = targets.some(({ host }) => LOOPBACK.includes(host)) ? "" : LOOPBACK.join(",");
  return {
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: direct,
    http_proxy: url,
    https_proxy: url,
    no_proxy: direct,
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    NODE_USE_ENV_PROXY: "1",
  };
}
