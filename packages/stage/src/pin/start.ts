import type { Session } from "../cli/session.ts";
import type { AnyStage } from "../stage.ts";
import { runStages, type StreamArguments } from "../stream/loop.ts";
import { Pinner } from "./pinner.ts";

/** As `runStages`, for a tool that pins jobs. It stands apart so that the later tools need not load a job's schema. */
export function startPipeline(stages: AnyStage[], args: StreamArguments, session: Session): Promise<number> {
  return runStages(stages, args, session, ({ path }) => Pinner.open(args, session, path));
}
