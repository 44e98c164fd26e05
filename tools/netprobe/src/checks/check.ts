import { clip, type Fields, listSome } from "@sealane/records";

export type Check = Fields<"probe">["checks"][number];

/** A check that passes if it has no faults, and then says `otherwise`. */
export function check(name: string, tried: string, faults: string[], otherwise: string): Check {
  return {
    name,
    ok: faults.length === 0,
    tried,
    observed: faults.length > 0 ? clip(listSome(faults), 400) : otherwise,
  };
}
