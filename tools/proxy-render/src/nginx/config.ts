import { isIP } from "node:net";
import { keyHeader, targetsOf, upstreamUrl } from "@sealane/proxy";
import { type Gateway, listSome, type Policy, type PolicyRoute } from "@sealane/records";

/** What the jobs with one gateway and one set of routes share. */
export interface Site extends Pick<Policy, "routes" | "headers" | "added_headers"> {
  gateway: Gateway;
  jobs: string[];
}

interface Host {
  firstPort: number;
  caFile: string;
  resolvers: string[];
}

export const NOT_ENFORCED = [
  "models and deny_models",
  "the refusal of hosted tools and URL inputs",
  "the budget and the metering of usage",
  "the blanking of a key that comes back in a reply",
  "the tunnel to egress hosts, which it does not serve",
];

export function renderNginx(sites: Site[], host: Host): string {
  const lines = [
    "# Written by proxy-render. Run it with: nginx -p FOLDER -c FOLDER/nginx.conf",
    "# It holds no key. nginx cannot enforce:",
    ...NOT_ENFORCED.map((limit) => `#   - ${limit}`),
    "pid nginx.pid;",
    "error_log stderr;",
    ...block("events", ["worker_connections 4096;"]),
    ...block("http", [
      "access_log off;",
      "server_tokens off;",
      ...["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use}_temp;`),
      "client_max_body_size 50m;",
      "proxy_http_version 1.1;",
      "proxy_request_buffering off;",
      "proxy_buffering off;",
      "proxy_read_timeout 30m;",
      "proxy_pass_request_headers off;",
      "proxy_ignore_headers X-Accel-Redirect X-Accel-Buffering X-Accel-Limit-Rate;",
      "proxy_hide_header Set-Cookie;",
      "proxy_hide_header Location;",
      ...sites.flatMap((site, index) => server(site, host.firstPort + index, host)),
    ]),
  ];
  return `${lines.join("\n")}\n`;
}

function server(site: Site, port: number, host: Host): string[] {
  const { gateway, routes, jobs } = site;
  const requestLines = routes.flatMap((route) =>
    targetsOf(route).map((target) => `${route.method} ${target.replace("?", "[?]")}`),
  );
  return block("server", [
    `# Gateway ${gateway.name}, for ${listSome(jobs)}`,
    `listen 127.0.0.1:${port};`,
    ...keyLines(gateway),
    ...(gateway.url.startsWith("https:") ? tlsLines(host) : []),
    ...(needsResolver(gateway) ? [`resolver ${host.resolvers.join(" ") || "127.0.0.1"};`] : []),
    "# A location sees the path after decoding, so the request line is checked as it was sent.",
    `if ($request !~ "^(${requestLines.join("|")}) HTTP/1[.][01]$") { return 403; }`,
    'if ($http_content_encoding !~ "^(identity)?$") { return 400; }',
    ...routes.flatMap((route) => location(route, site)),
    ...block("location /", ["return 403;"]),
  ]);
}

function keyLines(gateway: Gateway): string[] {
  if (!hasKey(gateway)) return [];
  const folder = `keys/${gateway.name}/${gateway.kind}`;
  return [
    `# Put this line in ${folder}/key.conf, beside this file: set $sealane_key "YOUR-KEY";`,
    'set $sealane_key "";',
    `include ${quoted(`${folder}/*.conf`)};`,
  ];
}

function tlsLines({ caFile }: Host): string[] {
  return [
    "proxy_ssl_server_name on;",
    "proxy_ssl_protocols TLSv1.2 TLSv1.3;",
    "proxy_ssl_verify on;",
    "proxy_ssl_verify_depth 4;",
    `proxy_ssl_trusted_certificate ${quoted(caFile)};`,
  ];
}

function location({ path, api }: PolicyRoute, { gateway, headers, added_headers }: Site): string[] {
  // nginx reads a $ as a variable even in quotes, and has no escape for it.
  const url = upstreamUrl(gateway.url, path).replaceAll("$", "%24");
  const set = [
    ...headers.map((name) => [name, `$http_${name.replaceAll("-", "_")}`]),
    ...Object.entries(added_headers),
    ...(hasKey(gateway) ? [keyHeader(api, "$sealane_key")] : []),
  ];
  return block(`location = ${path}`, [
    ...set.map(([name, value = ""]) => `proxy_set_header ${name} ${quoted(value)};`),
    `proxy_pass ${quoted(needsResolver(gateway) ? `${url}$is_args$args` : url)};`,
  ]);
}

/** With a variable in `proxy_pass`, nginx looks a name up as it runs. Without, it would keep its first answer for ever. */
function needsResolver({ url }: Gateway): boolean {
  const { hostname } = new URL(url);
  return hostname !== "localhost" && !hostname.startsWith("[") && isIP(hostname) === 0;
}

function hasKey({ key_env, key_command }: Gateway): boolean {
  return Boolean(key_env ?? key_command);
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

function block(head: string, lines: string[]): string[] {
  return [`${head} {`, ...lines.map((line) => `  ${line}`), "}"];
}
