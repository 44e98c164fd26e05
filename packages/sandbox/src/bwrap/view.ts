import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { childrenOf, foldersOnPath, isWithin, realPathOf } from "@sealane/records";
import memoize from "memoize";
import { AGENT, AGENT_ENV, BASH, HOSTNAME, passwdLine, searchPath, SYSTEM_PATH } from "../guest.ts";
import { systemCredentials } from "../host/credentials.ts";
import { checkMountable, hiddenPaths, isReserved, operatorHome, SYSTEM_FOLDERS } from "../host/exposure.ts";
import { findToolchains, installationOf } from "../host/toolchains.ts";
import type { SandboxSpec } from "../interface.ts";

export const OWN_ETC: Record<string, string> = {
  "/etc/passwd": passwdLine(existsSync(BASH)),
  "/etc/group": `${AGENT.name}:x:${AGENT.id}:\n`,
  "/etc/hosts": `127.0.0.1 localhost ${HOSTNAME}\n::1 localhost\n`,
  "/etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
};

// What programs need of /etc. None of it holds a credential, as /etc/ssl/private or /etc/maven/settings.xml would.
const ETC_ENTRIES =
  /^(alternatives|ld\.so\.cache|ld-musl-.*|java(-.*)?|ca-certificates|crypto-policies|fonts|mime\.types|os-release|protocols|services)$/;
const ETC_PATHS = [
  ...["certs", "cert.pem", "openssl.cnf"].flatMap((name) => [`/etc/ssl/${name}`, `/etc/pki/tls/${name}`]),
  "/etc/pki/ca-trust",
  "/etc/pki/java",
  "/etc/maven/m2.conf",
  "/etc/maven/logging",
];

/** What a sandbox sees of the host. */
export interface View {
  system: string[];
  /** Toolchains, and the Node that runs Sealane. */
  found: string[];
  /** Programs and mounts. */
  named: string[];
  /** The real paths of `settings.mounts`, which unlike programs may hold anything. */
  mounts: string[];
  hidden: string[];
  env: Record<string, string>;
}

const systemPaths = memoize((): string[] => {
  const etc = childrenOf("/etc").filter(({ name }) => ETC_ENTRIES.test(name));
  return [...SYSTEM_FOLDERS, ...etc.map(({ name }) => `/etc/${name}`), ...ETC_PATHS].filter((path) => existsSync(path));
});

const credentialsOfSystem = memoize(systemCredentials);
const toolchainsOf = memoize(findToolchains, { cacheKey: ([home, folders]) => [home, ...folders].join("\0") });

export function viewOf(spec: SandboxSpec): View {
  const home = operatorHome();
  const hidden = hiddenPaths(spec);
  const mounts = spec.settings.mounts ?? [];
  checkMountable([...mounts, ...spec.programs, process.execPath]);

  // PATH may lead into the source repository, and only what the operator names may open that.
  const mayShow = (path: string): boolean => {
    // A link in the repository is the repository's, wherever it leads.
    const places = [join(realPathOf(dirname(path)), basename(path)), realPathOf(path), path];
    return !places.some((place) => isReserved(place) || hidden.some((gap) => gap !== home && isWithin(place, gap)));
  };
  const toolchains = toolchainsOf(home, foldersOnPath().filter(mayShow));
  const node = process.execPath;
  const ofNode = node.endsWith("/bin/node") ? installationOf(dirname(node), home) : [];
  const isSystem = (path: string): boolean =>
    SYSTEM_FOLDERS.some((folder) => isWithin(path, folder)) && !hidden.some((gap) => isWithin(path, gap));
  const found = [...new Set([...[...toolchains.paths, ...ofNode].filter(mayShow), node])].filter(
    (path) => !isSystem(path),
  );
  const named = [...spec.programs, ...mounts];
  const path = foldersOnPath().filter(
    (folder) =>
      isSystem(folder) || [...found, ...named].some((root) => isWithin(folder, root) || dirname(root) === folder),
  );
  const asked = [node, ...named.map(realPathOf)];
  const credentials = credentialsOfSystem().filter((gap) => !asked.some((each) => isWithin(each, gap)));
  return {
    system: systemPaths(),
    found,
    named,
    mounts: mounts.map(realPathOf),
    hidden: [...hidden, ...toolchains.credentials, ...credentials],
    env: {
      ...AGENT_ENV,
      PATH: searchPath([...path, ...SYSTEM_PATH]),
      ...toolchains.env,
      ...spec.settings.env,
      ...spec.env,
    },
  };
}
