// The built-in proxy in a process of its own, as nginx is. It takes a policy, and answers with its port.
import { once } from "node:events";
import { KEY, serveProxy } from "../tests/support/gateway.ts";

const [policy] = await once(process, "message");
const { port } = await serveProxy({ after() {} }, { policy, key: KEY });
process.on("disconnect", () => process.exit()).send(port);
