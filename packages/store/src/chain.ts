import {
  type Block,
  type Chain,
  type Digest,
  jsonOrNothing,
  type PinnedJob,
  SealaneError,
  STAGES,
} from "@sealane/records";
import type { Objects } from "./objects.ts";

/** Reads a block, every block before it, and the pinned job. */
export function loadChain(objects: Pick<Objects, "get">, last: Digest): Chain {
  const found: Block[] = [];
  let pinned: Chain["pinned"];
  for (let digest: Digest | null = last; digest;) {
    const link = Object(jsonOrNothing(objects.get(digest))) as Block | PinnedJob;
    if ("kind" in link && link.kind === "job") {
      pinned = { digest, job: link };
      break;
    }
    const later = found[0] ? STAGES.indexOf(found[0].stage) : STAGES.length;
    if (!("stage" in link) || !STAGES.slice(0, later).includes(link.stage)) {
      throw new SealaneError("object_corrupt", `Object ${digest} is not the block that belongs here.`);
    }
    found.unshift(Object.assign(link, { digest }));
    digest = link.prev;
  }
  return { ...(pinned && { pinned }), blocks: Object.fromEntries(found.map((block) => [block.stage, block])) };
}
