import type { Chain, Digest, Failure, Fields, PassedBlocks, Problem, StageBefore, StageName } from "@sealane/records";
import type { JobContext, State } from "@sealane/store";

export interface StageInput<Name extends StageName> extends JobContext {
  /** Every earlier block, read from the store. All of them passed. */
  blocks: Pick<PassedBlocks, StageBefore<Name>>;
  chain: Chain;
}

export interface FailedInput {
  state: State;
  /** The id on the pipe stands in where no job was pinned. */
  id: string;
  chain: Chain;
  failure: Failure;
}

/** A stage that has nothing to add to a problem may throw a SealaneError instead. */
export type Outcome<Name extends StageName> = (
  | { fields: Fields<Name>; problem?: undefined }
  | { fields: Partial<Fields<Name>>; problem: Problem }
) & {
  /** Learns the block's digest once it is stored, so that a cache entry can cite it. */
  stored?(block: Digest): void;
};

/** One step of the pipeline. It needs the block of every stage before it in `STAGES`. */
export interface Stage<Name extends StageName> {
  name: Name;
  /** Reads its whole input at once, so that the tools before it never wait. */
  drainsInput?: boolean;
  run(input: StageInput<Name>): Promise<Outcome<Name>>;
  /** Runs in place of `run` for a job that has already failed. Without it the stage is skipped. */
  recordFailure?(input: FailedInput): Promise<Fields<Name>>;
}

export type AnyStage = { [Name in StageName]: Stage<Name> }[StageName];
