import { type Digest, isDigest, SealaneError } from "@sealane/records";
import { type ArgumentsOf, type OptionTable, PIN_OPTIONS } from "@sealane/stage";
import { type Trust, trustedKeys } from "@sealane/store";

export const OPTIONS = {
  jobs: {
    type: "string",
    describe: "Ask whether this work is complete: jobs or records, - for stdin",
  },
  commit: { type: "string", describe: "Find the receipt behind this commit" },
  repo: {
    type: "string",
    describe: "Where --commit and --regrade find the code [as in the receipt]",
  },
  regrade: { type: "boolean", describe: "Rebuild each verified tree and run its tests again, without caches" },
  bundle: { type: "string", describe: "Check a file from receipt export, not the state" },
  key: { type: "string", array: true, describe: "A file of trusted public keys [your own key]" },
  "expect-chain-head": { type: "string", describe: "The hash at which the ledger must end" },
  "expect-chain-ancestor": { type: "string", describe: "A hash through which it must pass" },
} as const satisfies OptionTable;

export const HOST_OPTIONS = {
  host: { type: "boolean", conflicts: Object.keys(OPTIONS), describe: "Check this machine, and not the evidence" },
  config: { ...PIN_OPTIONS.config, implies: "host" },
} as const satisfies OptionTable;

export type DoctorArguments = ArgumentsOf<typeof OPTIONS>;

export function trustOf(args: DoctorArguments): Trust {
  if (args.repo && !args.regrade && args.commit === undefined) {
    throw new SealaneError(
      "invalid_usage",
      "--repo is for --commit and --regrade. A job list names its own repositories.",
    );
  }
  const hashOf = (name: "expect-chain-head" | "expect-chain-ancestor"): Digest | undefined => {
    const hash = args[name]
      ?.trim()
      .toLowerCase()
      .replace(/^(sha256:)?/, "sha256:");
    if (hash === undefined || isDigest(hash)) return hash;
    throw new SealaneError(
      "invalid_usage",
      `--${name} takes a receipt.hash or doctor's head: sha256: and 64 hex digits.`,
    );
  };
  return {
    keys: trustedKeys(args.key),
    areKeysNamed: args.key !== undefined,
    head: hashOf("expect-chain-head"),
    ancestor: hashOf("expect-chain-ancestor"),
  };
}
