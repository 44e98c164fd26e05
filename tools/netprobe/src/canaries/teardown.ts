/** Registers a step that undoes what was just set up. */
export type Teardown = (step: () => unknown) => void;

/** Runs the registered steps, last first, however `work` ends. */
export async function withTeardown<Value>(work: (teardown: Teardown) => Promise<Value>): Promise<Value> {
  const steps: (() => unknown)[] = [];
  try {
    return await work((step) => steps.unshift(step));
  } finally {
    await Promise.allSettled(steps.map(async (step) => step()));
  }
}
