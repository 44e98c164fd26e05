import { command, type Tool } from "@sealane/stage";
import { auditChain, auditObjects, trustedKeys } from "@sealane/store";

const summary = "Check the ledger, its anchor and every object that it binds";

export const tool: Tool = {
  name: "doctor",
  summary,
  commands: [
    command({
      usage: "$0",
      summary,
      examples: [["$0", "Check the state"]],
      async run(_args, session) {
        const ledger = auditChain(await session.state(), { keys: trustedKeys() });
        const findings = [...ledger.findings, ...(await auditObjects(ledger, session.signal))];
        for (const finding of findings) await session.write({ ok: false, ...finding });
        await session.write({ ok: findings.length === 0, ...ledger.counts, head: ledger.last?.hash ?? null });
        return findings.length === 0 ? 0 : 1;
      },
    }),
  ],
};
