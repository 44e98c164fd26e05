import assert from "node:assert/strict";
import test from "node:test";
import { fakeSecret } from "../../../../tests/support/fake-secrets.ts";
import { parseAddress, scrub } from "../../src/remote/address.ts";

test("paths, HTTPS and both forms of SSH address are taken", () => {
  for (const text of ["../up.git", "/srv/up.git", "file:///srv/up.git", "/srv/a:b/../up.git"]) {
    assert.deepEqual(parseAddress(text, "/srv/repo"), { url: "/srv/up.git", shown: "/srv/up.git", isLocal: true });
  }
  for (const url of [
    "https://forge.invalid/@team/a.git",
    "git@forge.invalid:a/b.git",
    "forge:a",
    "ssh://forge.invalid:22/a",
    "[::1]:a",
  ]) {
    assert.deepEqual(parseAddress(url, "/"), { url, shown: url, isLocal: false });
  }
});

test("an address that would name a program or an option is refused", () => {
  const texts = [
    "ext::sh -c true",
    "fd::3",
    "https://me:a/b@forge.invalid/a",
    "helper://x",
    "--upload-pack=x",
    "-oX=y:a",
    "ssh://-oX=y/a",
    "ssh://u@-oX/a",
    "u@-oX:a",
    "h:-x",
    "https://h/\na",
    "",
  ];
  for (const text of texts) assert.throws(() => parseAddress(text, "/"), { code: "invalid_usage" }, text);
});

test("credentials are kept for git and shown to nobody", () => {
  const token = fakeSecret.shapeless();
  for (const credentials of [`me:${token}`, token, `me:a%2Fb@${token}`]) {
    const address = parseAddress(`https://${credentials}@forge.invalid/a.git?token=${token}`, "/");
    assert.equal(address.shown, "https://forge.invalid/a.git");
    assert.ok(address.url.includes(credentials));
    assert.ok(!scrub(`fatal: '${address.url}' said no to ${credentials}`, address).includes(token));
  }
});
