import { BLOCK_FIELDS, configSchema, jobSchema, STAGES } from "@sealane/records";
import { command } from "@sealane/stage";
import * as z from "zod/mini";

const NAMES = ["job", "config", ...STAGES] as const;

function jsonSchemaOf(name: (typeof NAMES)[number]): object {
  if (name === "job" || name === "config") {
    return z.toJSONSchema(name === "job" ? jobSchema : configSchema, { io: "input" });
  }
  // A block that did not pass holds only some of its fields.
  return z.toJSONSchema(z.partial(z.looseObject(BLOCK_FIELDS[name].shape)));
}

export const schemaCommand = command({
  usage: "schema [name]",
  summary: "Print the JSON Schema of a job, the config or a block",
  examples: [["sealane schema config > sealane.schema.json", 'For an editor; name it in the config\'s "$schema"']],
  positionals: { name: { choices: NAMES, default: "job" } },
  async run({ name }, session) {
    await session.print(`${JSON.stringify(jsonSchemaOf(name), null, 2)}\n`);
    return 0;
  },
});
