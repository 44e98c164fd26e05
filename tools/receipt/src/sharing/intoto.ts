import { sign } from "node:crypto";
import { type Chain, type Digest, hexOf, SealaneError } from "@sealane/records";
import {
  claimsTree,
  evidenceOf,
  type Receipt,
  type ReceiptBody,
  type ReplayedLedger,
  type SigningKey,
  whyNotVerified,
} from "@sealane/store";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

/** One DSSE envelope a line, for verified trees only: many verifiers check the signature and never read the result. */
export function* attestations(ledger: ReplayedLedger, receipts: Iterable<Receipt>, key: SigningKey): Generator<string> {
  const commits = pushedCommits(ledger);
  let isEmpty = true;
  for (const receipt of receipts) {
    const evidence = evidenceOf(ledger, receipt);
    if (!claimsTree(receipt.entry) || whyNotVerified(evidence)) continue;
    isEmpty = false;
    const statement = statementOf(receipt, evidence.chain, commits.get(workOf(receipt.entry)));
    yield `${JSON.stringify(envelopeOf(statement, key))}\n`;
  }
  if (isEmpty)
    throw new SealaneError(
      "receipt_missing",
      "No job's latest receipt is a verified change, so there is nothing to attest.",
    );
}

// A rerun has a new receipt, and its commit is the one that is already on the branch.
function pushedCommits(ledger: ReplayedLedger): Map<string | undefined, string> {
  const [works, commits] = [new Map<Digest, string>(), new Map<string | undefined, string>()];
  for (const { entry, hash } of ledger.entries()) {
    if (entry.kind === "receipt") works.set(hash, workOf(entry));
    if (entry.kind === "push") commits.set(works.get(entry.receipt), entry.commit);
  }
  return commits;
}

function workOf({ id, base, tree }: ReceiptBody): string {
  return `${id} ${base} ${tree}`;
}

function statementOf({ entry, seq, hash }: Receipt, { blocks: { grade } }: Chain, commit: string | undefined): object {
  const sha256 = (digest: Digest | null): object => ({ sha256: digest && hexOf(digest) });
  const [flaky, tolerated] = [grade?.flaky ?? [], (grade?.failures ?? []).map(({ id }) => id)];
  return {
    _type: "https://in-toto.io/Statement/v1",
    subject: [
      { name: entry.id, digest: { gitTree: entry.tree, gitCommit: commit } },
      // cosign matches only a sha256 subject.
      { name: `${entry.id}.patch`, digest: sha256(entry.patch) },
    ],
    predicateType: "https://in-toto.io/attestation/test-result/v0.1",
    predicate: {
      result: flaky.length + tolerated.length > 0 ? "WARNED" : "PASSED",
      configuration: [
        { name: "base", digest: { gitCommit: entry.base } },
        { name: "policy", digest: sha256(entry.policy_digest) },
        {
          name: "receipt",
          digest: sha256(hash),
          annotations: { ledger: entry.ledger, seq, evidence: entry.evidence, tests: grade?.tests },
        },
      ],
      passedTests: grade?.fixed ?? [],
      warnedTests: flaky,
      failedTests: tolerated,
    },
  };
}

function envelopeOf(statement: object, key: SigningKey): object {
  const payload = Buffer.from(JSON.stringify(statement));
  const signed = Buffer.concat([
    Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `),
    payload,
  ]);
  const sig = sign(null, signed, key.secret).toString("base64");
  return { payloadType: PAYLOAD_TYPE, payload: payload.toString("base64"), signatures: [{ sig }] };
}
