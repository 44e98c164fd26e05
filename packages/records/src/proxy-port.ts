/** Where a sandbox finds the proxy, on its own loopback. */
export const PROXY_PORT = 8750;
