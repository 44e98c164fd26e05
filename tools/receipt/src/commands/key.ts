import { command } from "@sealane/stage";
import { ensureSigningKey, toPem } from "@sealane/store";

export const key = command({
  usage: "key",
  summary: "Print the public key, making a key pair if there is none",
  examples: [["$0 key > sealane.pub", "Save the key that others give to doctor --key"]],
  async run(_args, session) {
    await session.print(toPem((await ensureSigningKey()).public));
    return 0;
  },
});
