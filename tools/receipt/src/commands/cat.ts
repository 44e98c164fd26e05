import { isDigest, printable, SealaneError } from "@sealane/records";
import { command } from "@sealane/stage";

export const cat = command({
  usage: "cat <digest>",
  summary: "Print a stored patch, log, report or block",
  examples: [["$0 cat $(jq -r .dispatch.patch record.json) | git apply", "Apply a job's patch"]],
  positionals: { digest: { type: "string", demandOption: true, describe: "sha256: and 64 hex digits" } },
  async run(args, session) {
    const digest = args.digest.startsWith("sha256:") ? args.digest : `sha256:${args.digest}`;
    if (!isDigest(digest)) {
      throw new SealaneError("invalid_usage", "Give a digest, sha256: and 64 hex digits, such as a dispatch.patch.");
    }
    const content = (await session.state()).objects.get(digest);
    // An agent wrote most objects, and a terminal would obey their control characters.
    await session.print(process.stdout.isTTY ? printable(content.toString()) : content);
    return 0;
  },
});
