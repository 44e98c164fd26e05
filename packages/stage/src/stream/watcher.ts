import type { StageName, StreamRecord } from "@sealane/records";
import type { Session } from "../cli/session.ts";

/** Tells the operator what the loop is doing. */
export interface Watcher {
  started(id: string, stage: StageName): void;
  output(id: string, chunk: Uint8Array): void;
  /** `isNews` is false for a failure that an earlier tool has reported. */
  finished(record: StreamRecord, isNews: boolean): void;
  close(): void;
}

export function watch(session: Session): Watcher {
  return {
    started: () => undefined,
    output: () => undefined,
    finished({ id, failure }, isNews) {
      if (failure && isNews) session.note([id, failure.code, failure.message].filter(Boolean).join(": "));
    },
    close: () => undefined,
  };
}
