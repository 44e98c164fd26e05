import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

/** Holds the signing key. */
export function configHome(): string {
  return xdgFolder(process.env.XDG_CONFIG_HOME, ".config");
}

/** Holds the anchors. */
export function stateHome(): string {
  return xdgFolder(process.env.XDG_STATE_HOME, ".local/state");
}

/** A variable and not a flag, so that every tool of a pipeline knows which file to hide from its sandboxes. */
export function namedKeyFile(): string | undefined {
  const named = process.env.SEALANE_SIGNING_KEY_FILE;
  return named ? resolve(named) : undefined;
}

// The XDG specification says to ignore a relative path.
function xdgFolder(named: string | undefined, underHome: string): string {
  return join(named && isAbsolute(named) ? named : join(homedir(), underHome), "sealane");
}
