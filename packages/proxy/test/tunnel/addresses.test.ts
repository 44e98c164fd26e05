import assert from "node:assert/strict";
import test from "node:test";
import { mayConnect } from "../../src/tunnel/addresses.ts";

// These addresses are only compared. Nothing is sent to them.
const PRIVATE = [
  "127.0.0.1",
  "127.255.0.3",
  "0.0.0.0",
  "10.1.2.3",
  "172.31.255.255",
  "192.168.0.1",
  "169.254.169.254",
  "100.100.100.200",
  "198.18.0.1",
  "224.0.0.1",
  "255.255.255.255",
  "::",
  "::1",
  "fe80::1%eth0",
  "fd00:ec2::254",
  "fec0::1",
  "ff02::1",
  "::ffff:10.0.0.1",
  "::ffff:7f00:1",
  "::7f00:1",
  "64:ff9b::a00:1",
  "2002:a00:1::",
  "no address",
];
const PUBLIC = ["93.184.216.34", "172.32.0.1", "2606:4700::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"];

const named = { host: "registry.test", port: 443, private: false };

test("a name may resolve to public addresses only", async () => {
  assert.equal(await mayConnect(named, PUBLIC), true);
  for (const address of PRIVATE) assert.equal(await mayConnect(named, [PUBLIC[0], address]), false, address);
});

test("a target that is marked private, is a literal address or is localhost is listed as such", async () => {
  for (const change of [{ private: true }, { host: "10.1.2.3" }, { host: "[::1]" }, { host: "localhost" }]) {
    assert.equal(await mayConnect({ ...named, ...change }, ["10.1.2.3"]), true);
  }
  assert.equal(await mayConnect({ ...named, host: "0x7f.1" }, ["127.0.0.1"]), false);
});
