import { isDeepStrictEqual } from "node:util";
import { type Digest, digestOfJson, type Fields } from "@sealane/records";
import type { Stage } from "@sealane/stage";
import { claimOf, Examiner, Ledger, type Place, type ReceiptBody, type State, whyNotVerified } from "@sealane/store";

/** Appends one ledger line a job, whether it passed or not. */
export function receiptStage(): Stage<"receipt"> {
  let ledger: Ledger | undefined;
  const record = (state: State, entry: ReceiptBody): Promise<Fields<"receipt">> =>
    appendOnce((ledger ??= new Ledger(state)), entry);

  return {
    name: "receipt",

    async run({ state, job, chain }) {
      const claim = claimOf(job.id, chain);
      // The line is anchored before anyone is told of it.
      const evidence = new Examiner(state.objects).examine(claim, { isAnchored: true, isPruned: false });
      const problem = whyNotVerified(evidence, job);
      if (!problem) return { fields: await record(state, claim) };
      const refusal = claimOf(job.id, chain, { stage: "receipt", ...problem });
      return { fields: await record(state, withoutLostObjects(refusal, state)), problem };
    },

    recordFailure: ({ state, id, chain, failure }) =>
      record(state, withoutLostObjects(claimOf(id, chain, failure), state)),
  };
}

/** A record that comes again, with no other receipt for its job in between, gets the receipt that it has. */
async function appendOnce(ledger: Ledger, entry: ReceiptBody): Promise<Fields<"receipt">> {
  const { cache } = ledger.state;
  const key = { kind: "receipt", inputs: { id: entry.id } };
  const earlier = cache.get<Place & { entry: Digest }>(key);
  const place =
    (earlier?.entry === digestOfJson(entry) && stillHeld(ledger, earlier, entry)) || (await ledger.append(entry));
  const { seq, hash, offset } = place;
  try {
    cache.set(key, { seq, hash, offset, entry: digestOfJson(entry) });
  } catch {
    // The receipt stands. Without this note, the same record would only get a second one.
  }
  return { seq, hash, offset, verified: entry.verified };
}

function stillHeld(ledger: Ledger, place: Place, entry: ReceiptBody): Place | undefined {
  const found = ledger.find(place);
  return found && isDeepStrictEqual(found.entry, { ...found.entry, ...entry }) ? found : undefined;
}

// Binding an object that is already lost would leave doctor with a finding for ever.
function withoutLostObjects(entry: ReceiptBody, { objects }: State): ReceiptBody {
  const [files = [], logs = []] = [entry.files, entry.logs].map((digests) =>
    digests.filter((each) => objects.has(each)),
  );
  return { ...entry, files, logs };
}
