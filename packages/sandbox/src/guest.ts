import { INSIDE } from "./interface.ts";

/** Who commands run as, under every engine. */
export const AGENT = { name: "agent", id: 1000 } as const;

export const AGENT_ENV = { HOME: INSIDE.home, USER: AGENT.name, LANG: "C.UTF-8" } as const;

export const HOSTNAME = "sealane";

export const STDIN_FILE = "/sealane/stdin";

export const BASH = "/bin/bash";

/** Agents run a model's commands in this shell, and models write bash. */
export function passwdLine(hasBash: boolean): string {
  return `${AGENT.name}:x:${AGENT.id}:${AGENT.id}::${INSIDE.home}:${hasBash ? BASH : "/bin/sh"}\n`;
}

export const SYSTEM_PATH = ["/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"];

export function searchPath(folders: string[]): string {
  return [...new Set([INSIDE.bin, ...folders, INSIDE.node.replace(/\/node$/, "")])].join(":");
}
