import { existsSync } from "node:fs";
import { listSome, SealaneError } from "@sealane/records";
import { sourceAt, tryGit } from "@sealane/repo";
import { type Address, parseAddress } from "./address.ts";

/** `remote` is `.`, the name of one of the repository's remotes, or an address. Nothing else of its config is used. */
export async function locateRemote(remote: string, repo: string): Promise<Address> {
  if (remote === ".") return { url: repo, shown: repo, isLocal: true };

  const listing = await tryGit(["config", "--null", "--get-regexp", "^remote\\..*\\.(push)?url$"], sourceAt(repo));
  const entries = [...listing.stdout.toString().matchAll(/remote\.([^\n]*)\.((?:push)?url)\n([^\0]*)\0/g)];
  const urlsUnder = (key: string): string[] =>
    entries.filter(([, name, found]) => name === remote && found === key).map(([, , , url]) => url ?? "");
  const [url, second] = urlsUnder("pushurl").length > 0 ? urlsUnder("pushurl") : urlsUnder("url");
  if (second !== undefined) throw misuse(`the remote ${remote} has several addresses. Give one of them instead.`);
  if (url !== undefined) return parseAddress(url, repo);

  const address = parseAddress(remote, process.cwd());
  if (!address.isLocal || existsSync(address.url)) return address;
  const names = listSome([...new Set(entries.map(([, name]) => name ?? ""))]) || "none";
  throw misuse(`${remote} is no folder and no remote of ${repo}. Its remotes: ${names}.`);
}

function misuse(message: string): SealaneError {
  return new SealaneError("invalid_usage", `--push: ${message}`);
}
