import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer as createHttpsServer } from "node:https";
import { createServer } from "node:net";
import { userInfo } from "node:os";
import { execa } from "execa";
import { listen } from "./gateway.ts";

/** A real sshd with throwaway keys. ssh ignores $HOME, so the returned command names the test's own config. */
export async function startSshd(t, world, { host = "forge", env = { HOME: world.env.HOME } } = {}) {
  const folder = `ssh-${host}`;
  const path = (name) => world.path(folder, name);
  const variables = Object.entries(env).map((pair) => pair.join("="));
  // sshd starts a command in the account's real home.
  const inHome = 'cd "$HOME" && eval "$SSH_ORIGINAL_COMMAND"';
  world.write({
    [`${folder}/sshd_config`]: `HostKey ${path("host")}\nAuthorizedKeysFile ${path("user.pub")}\nStrictModes no\nUsePAM no
PasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no\nSetEnv ${variables.join(" ")}
ForceCommand ${inHome}\n`,
  });
  for (const name of ["host", "user"]) execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", path(name)]);
  // As inetd starts it, so that no port has to be guessed.
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    spawn("/usr/sbin/sshd", ["-i", "-e", "-f", path("sshd_config")], {
      stdio: [socket, socket, "ignore"],
      env: world.env,
    });
    socket.destroy();
  });
  const port = await listen(t, server);
  world.write({
    [`${folder}/known_hosts`]: `[127.0.0.1]:${port} ${readFileSync(path("host.pub"), "utf8")}`,
    [`${folder}/config`]: `Host ${host}\nHostName 127.0.0.1\nPort ${port}\nUser ${userInfo().username}\nIdentityFile ${path("user")}
IdentitiesOnly yes\nIdentityAgent none\nUserKnownHostsFile ${path("known_hosts")}\nGlobalKnownHostsFile /dev/null\n`,
  });
  return { command: `ssh -F ${path("config")}` };
}

/** git http-backend behind TLS and a password, for the repositories in the world's folder. */
export async function startHttpsGit(t, world, credentials, onRequest = (_request) => undefined) {
  const [key, cert] = [world.path("tls.key"), world.path("tls.crt")];
  const subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"];
  const keyType = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"];
  await execa("openssl", ["req", "-x509", ...keyType, ...subject, "-keyout", key, "-out", cert]);

  const server = createHttpsServer({ key: readFileSync(key), cert: readFileSync(cert) }, async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa(credentials)}`) {
      return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    }
    onRequest(request);
    const url = new URL(request.url, "https://127.0.0.1");
    const env = {
      ...world.env,
      GIT_PROJECT_ROOT: world.dir,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers["git-protocol"],
      REMOTE_USER: "operator",
      REQUEST_METHOD: request.method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    };
    const options = {
      env,
      extendEnv: false,
      input: request,
      encoding: "latin1",
      stripFinalNewline: false,
      reject: false,
    };
    const { stdout } = await execa("git", ["http-backend"], options);
    const end = stdout.indexOf("\r\n\r\n");
    const headers = Object.fromEntries(
      stdout
        .slice(0, end)
        .split("\r\n")
        .map((line) => line.split(": ")),
    );
    response.writeHead(Number.parseInt(headers.Status ?? "200"), headers).end(stdout.slice(end + 4), "latin1");
  });
  return { host: `127.0.0.1:${await listen(t, server)}`, cert };
}
