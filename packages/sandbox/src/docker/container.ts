import { MIB } from "@sealane/records";
import type Docker from "dockerode";
import { HOSTNAME } from "../guest.ts";
import { INSIDE } from "../interface.ts";
import type { Limits } from "../limits.ts";
import { KEEPER_SCRIPT, KEEPER_USER } from "./keeper.ts";
import { ownerLabels } from "./ownership.ts";

/** A limit that the engine cannot enforce is left out. */
export type EngineLimits = Partial<Limits> & Pick<Limits, "disk_mb">;

// The keeper's two shells, and the threads of the relay and of the runtime that starts each command.
const OWN_PROCESSES = 24;

export function containerOptions(
  image: string,
  limits: EngineLimits,
  readOnly: boolean,
): Docker.ContainerCreateOptions {
  // A volume that takes nothing from the image belongs to root, so the agent cannot write there.
  const volume = (Target: string, NoCopy: boolean): Docker.MountSettings =>
    ({ Type: "volume", Target, VolumeOptions: { NoCopy } }) as Docker.MountSettings;
  const memory = (limits.memory_mb ?? 0) * MIB;
  const fileBytes = limits.disk_mb * MIB;
  return {
    Image: image,
    Entrypoint: ["/bin/sh", "-c", KEEPER_SCRIPT],
    Cmd: [],
    User: KEEPER_USER,
    WorkingDir: "/",
    Hostname: HOSTNAME,
    Labels: ownerLabels(),
    Healthcheck: { Test: ["NONE"] },
    NetworkDisabled: false,
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    HostConfig: {
      NetworkMode: "none",
      IpcMode: "private",
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      ReadonlyRootfs: true,
      Init: false,
      Memory: memory,
      MemorySwap: memory,
      ShmSize: memory,
      NanoCpus: Math.round((limits.cpus ?? 0) * 1e9),
      ...(limits.processes && { PidsLimit: limits.processes + OWN_PROCESSES }),
      Ulimits: [
        { Name: "core", Soft: 0, Hard: 0 },
        { Name: "fsize", Soft: fileBytes, Hard: fileBytes },
      ],
      LogConfig: { Type: "none", Config: {} },
      Mounts: [
        volume(INSIDE.workspace, readOnly),
        volume(INSIDE.home, false),
        volume("/tmp", false),
        volume("/sealane", true),
      ],
    },
  };
}

/** Where the container that the engine made is weaker than the one asked for. */
export function readBackFaults(asked: Docker.ContainerCreateOptions, made: Docker.ContainerInspectInfo): string[] {
  const host = made.HostConfig;
  const isEmpty = (list: unknown): boolean => !Array.isArray(list) || list.length === 0;
  const holds = (cap: "Memory" | "NanoCpus" | "PidsLimit"): boolean =>
    !asked.HostConfig?.[cap] || host[cap] === asked.HostConfig[cap];
  const options: string[] = host.SecurityOpt ?? [];
  const checks: [isSound: boolean, fault: string][] = [
    [made.Image === asked.Image, "it has another image"],
    [host.NetworkMode === "none", "it has a network"],
    [!host.PidMode && host.IpcMode === "private", "it shares a PID or IPC namespace"],
    [!host.Privileged && isEmpty(host.Devices), "it is privileged or has devices"],
    [Boolean(host.CapDrop?.includes("ALL")) && isEmpty(host.CapAdd), "it has capabilities"],
    [options.some((option) => /^no-new-privileges([:=]true)?$/.test(option)), "it can gain privileges"],
    [!options.some((option) => option.endsWith("unconfined")), "it is unconfined"],
    [host.ReadonlyRootfs === true, "its root is writable"],
    [made.Config.User === asked.User, "it runs as another user"],
    [made.Mounts.every(({ Type }) => Type === "volume") && isEmpty(host.Binds), "it mounts the engine's host"],
    [holds("Memory"), "it has another memory limit"],
    [holds("NanoCpus"), "it has another CPU limit"],
    [holds("PidsLimit"), "it has another process limit"],
  ];
  return checks.filter(([isSound]) => !isSound).map(([, fault]) => fault);
}
