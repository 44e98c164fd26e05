import { isLoopbackHost } from "@sealane/records";

/** The operator's own proxy for a URL, by HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY. */
export async function operatorProxyFor(url: URL): Promise<URL | undefined> {
  if (isLoopbackHost(url.hostname)) return undefined;
  const { getProxyForUrl } = await import("proxy-from-env");
  const found = getProxyForUrl(url.href);
  if (!found) return undefined;
  // The library gives a bare host:port the target's scheme. curl, git and Go take it as plain HTTP.
  const bare = found.slice(found.indexOf("://") + "://".length);
  const proxy = Object.entries(process.env).some(([name, value]) => /_proxy$/i.test(name) && value === bare)
    ? `http://${bare}`
    : found;
  if (/^https?:/i.test(proxy) && URL.canParse(proxy)) return new URL(proxy);
  throw new Error("HTTPS_PROXY, HTTP_PROXY and ALL_PROXY must be http:// or https:// URLs");
}
