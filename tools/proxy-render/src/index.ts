import { policyStage } from "@sealane/proxy";
import { command, PIN_OPTIONS, runStages, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { NGINX_OPTIONS, printNginxConfig } from "./nginx/command.ts";

export const tool: Tool = {
  name: "proxy-render",
  summary: "Pins each job and adds its egress policy: routes, headers, models, budget and tunnel hosts.",
  commands: [
    command({
      usage: "$0",
      summary: "Read jobs on stdin, and write records with a proxy block",
      examples: [
        ["proxy-render < jobs.ndjson | jq .proxy", "See what each job may reach"],
        ["proxy-render --format nginx < jobs.ndjson > nginx.conf", "Write the same routes for your own nginx"],
      ],
      options: {
        ...STREAM_OPTIONS,
        ...PIN_OPTIONS,
        format: { choices: ["ndjson", "nginx"], default: "ndjson", describe: "Write records, or one nginx config" },
        ...NGINX_OPTIONS,
      },
      run: (args, session) =>
        args.format === "nginx" ? printNginxConfig(args, session) : runStages([policyStage], args, session),
    }),
  ],
};
