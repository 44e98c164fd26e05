import { policyStage } from "@sealane/proxy";
import { defineTool, PIN_OPTIONS, startPipeline, STREAM_OPTIONS, type Tool } from "@sealane/stage";
import { NGINX_OPTIONS, printNginxConfig } from "./nginx/command.ts";

export const tool: Tool = defineTool("proxy-render", {
  summary: "Pin each job, and add its egress policy: routes, headers, models, budget and tunnel hosts",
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
    args.format === "nginx" ? printNginxConfig(args, session) : startPipeline([policyStage], args, session),
});
