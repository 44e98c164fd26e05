import { foldersOnPath, isWithin } from "@sealane/records";
import type Docker from "dockerode";
import memoize from "memoize";
import { withLimit } from "../ending.ts";
import { finished } from "../folders/finished.ts";
import { AGENT_ENV, searchPath } from "../guest.ts";
import { checkMountable, expose, hiddenPaths, type Piece } from "../host/exposure.ts";
import { type Finished, INSIDE, type Run, type Sandbox, type SandboxSpec } from "../interface.ts";
import { refuseIfAny } from "../isolation.ts";
import { limitsFor } from "../limits.ts";
import { explain, inTime } from "./client.ts";
import { containerOptions, type EngineLimits, readBackFaults } from "./container.ts";
import { execute, SUSPECT } from "./execute.ts";
import { buildCarried, carriedKey, findCarried, findImage, type Image } from "./image.ts";
import { removeContainer, sweep } from "./ownership.ts";
import { download, prepareOutbound, upload } from "./transfer.ts";

interface Engine {
  docker: Docker;
  info?: { MemTotal: number; NCPU: number; MemoryLimit: boolean; PidsLimit: boolean; CpuCfsQuota: boolean };
  /** By name. A tag that moves during a batch must not change the image under it. */
  images: Map<string, Image>;
  /** By key, so that jobs that start together make their image once. */
  building: Map<string, Promise<string>>;
  swept?: Promise<void>;
}

// dockerode reads DOCKER_HOST and its TLS variables itself.
const engineAt = memoize(async (_host: string | undefined): Promise<Engine> => {
  const { default: Client } = await import("dockerode");
  return { docker: new Client(), images: new Map(), building: new Map() };
});

// git refuses a repository that another user owns, as a read-only workspace is.
const TRUST_WORKSPACE = {
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: "safe.directory",
  GIT_CONFIG_VALUE_0: INSIDE.workspace,
};

export async function openDocker(spec: SandboxSpec, imageName: string): Promise<Sandbox> {
  const added = [...spec.programs, ...(spec.settings.mounts ?? [])];
  checkMountable(added);
  const pieces = expose(added, hiddenPaths(spec));
  const { engine, image, limits } = await connect(spec, imageName).catch((error: unknown) => {
    throw explain(error);
  });
  const mountedPath = foldersOnPath().filter((folder) => spec.settings.mounts?.some((root) => isWithin(folder, root)));
  const env = { ...AGENT_ENV, PATH: searchPath([...mountedPath, ...image.path]), ...spec.settings.env, ...spec.env };

  const runInContainer = async (run: Run): Promise<Finished> => {
    run.signal.throwIfAborted();
    await (engine.swept ??= sweep(engine.docker).catch(() => {}));
    const outbound = await prepareOutbound(run);
    const options = containerOptions(await carriedImage(engine, image, pieces, run), limits, run.readOnly ?? false);
    const container = await inTime(engine.docker.createContainer(options));
    try {
      if (!run.unchecked) refuseIfAny(readBackFaults(options, await inTime(container.inspect())), SUSPECT);
      await upload(container, run, outbound);
      const outcome = await execute(container, run, { ...(run.readOnly && TRUST_WORKSPACE), ...env });
      const { layout, isTooLarge } = await download(container, run, outbound, limits.disk_mb);
      return finished(run, layout, withLimit(outcome, outcome.limit ?? (isTooLarge ? "disk" : undefined)));
    } finally {
      await removeContainer(container);
    }
  };

  return {
    async describe() {
      // The disk cap bounds each file and all that comes back, but not what the volumes hold meanwhile.
      const { disk_mb: _, ...enforced } = limits;
      return {
        engine: "docker",
        image: image.id,
        workspace: "copy",
        limits: enforced,
        get toolchain() {
          return carriedKey(image, pieces);
        },
      };
    },
    run: (run) =>
      runInContainer(run).catch((error: unknown) => {
        run.signal.throwIfAborted();
        throw explain(error);
      }),
  };
}

async function connect(
  spec: SandboxSpec,
  name: string,
): Promise<{ engine: Engine; image: Image; limits: EngineLimits }> {
  const engine = await engineAt(process.env["DOCKER_HOST"]);
  const info: NonNullable<Engine["info"]> = (engine.info ??= await inTime(engine.docker.info()));
  const image = engine.images.get(name) ?? (await inTime(findImage(engine.docker, name)));
  engine.images.set(name, image);
  const { memory_mb, processes, disk_mb, cpus = info.NCPU } = limitsFor(spec.settings, info.MemTotal);
  const limits = {
    disk_mb,
    ...(info.MemoryLimit && { memory_mb }),
    ...(info.PidsLimit && { processes }),
    ...(info.CpuCfsQuota && { cpus: Math.min(cpus, info.NCPU) }),
  };
  return { engine, image, limits };
}

async function carriedImage(engine: Engine, image: Image, pieces: Piece[], run: Run): Promise<string> {
  const key = carriedKey(image, pieces);
  const findOrBuild = async (): Promise<string> =>
    (await findCarried(engine.docker, key)) ??
    buildCarried(engine.docker, { image, pieces, key, scratch: run.scratch, signal: run.signal });
  const building = engine.building.get(key) ?? findOrBuild().finally(() => engine.building.delete(key));
  engine.building.set(key, building);
  return building;
}
