import { sign } from "node:crypto";
import { type Chain, type Digest, SealaneError } from "@sealane/records";
import { evidenceOf, type Receipt, type ReplayedLedger, type SigningKey, whyNotVerified } from "@sealane/store";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

/** One DSSE envelope a line, for verified trees only: many verifiers check the signature and never read the result. */
export function* attestations(ledger: ReplayedLedger, receipts: Iterable<Receipt>, key: SigningKey): Generator<string> {
  const commits = new Map<Digest, string>();
  for (const { entry } of ledger.entries()) if (entry.kind === "push") commits.set(entry.receipt, entry.commit);

  let isEmpty = true;
  for (const receipt of receipts) {
    const evidence = evidenceOf(ledger, receipt);
    if (whyNotVerified(evidence) || evidence.chain.pinned?.job.role !== "worker") continue;
    isEmpty = false;
    const statement = statementOf(receipt, evidence.chain, commits.get(receipt.hash));
    yield `${JSON.stringify(envelopeOf(statement, key))}\n`;
  }
  if (isEmpty)
    throw new SealaneError(
      "receipt_missing",
      "No job's latest receipt is a verified change, so there is nothing to attest.",
    );
}

function statementOf({ entry, seq, hash }: Receipt, { blocks: { grade } }: Chain, commit: string | undefined): object {
  const sha256 = (digest: Digest | null): object => ({ sha256: digest?.slice("sha256:".length) });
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
