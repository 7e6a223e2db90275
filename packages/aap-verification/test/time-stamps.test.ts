import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { declare } from "../src/declare.js";
import { checkpointOf, generateKeys } from "../src/log/index.js";
import { findProofOfTime } from "../src/score/track-record.js";
import { writeCheckpoint } from "../src/node/index.js";
import { createAuthority } from "./authority.js";
import { type Folder, verifyFolder } from "./folders.js";
import { declaration, lines } from "./games.js";
import { NOW } from "./generate.js";

const [authority, rsa, chained] = [{}, { key: "rsa:2048", digest: "sha512" }, { between: true, digest: "sha384" }].map(
  createAuthority,
);
const { privateKey, publicKey } = generateKeys("example.com/frost");
const [ledger = "", later = ""] = [0, 1].map((index) => lines([declare(declaration(index), { now: NOW }).contract]));
const checkpoint = checkpointOf(ledger, { privateKey });
const questions = "target,closes,outcome\nnight 0,2098-01-01,1\n";

async function verify(stamp: Uint8Array, root: string, more: Folder = {}) {
  const folder = { "l.jsonl": ledger, "l.checkpoint": checkpoint, "l.checkpoint.tsr": stamp, ...more };
  const { bundles } = await verifyFolder(folder, { "key.pub": publicKey, "root.pem": root, "q.csv": questions });
  return [...bundles.map(({ verdict }) => verdict), ...bundles[0]!.caveats].join(" ");
}

describe("a stamp from openssl ts", () => {
  it.each([
    ["ECDSA", authority!, "-sha256 -cert", ""],
    ["RSA with SHA-512", rsa!, "-sha512 -cert", ""],
    ["an intermediate certificate", chained!, "-sha384 -cert -no_nonce", ""],
    ["the token alone", authority!, "-sha256 -cert", " -token_out"],
  ])("is verified with %s", async (_, { stamp, root }, query, flags) => {
    expect(await verify(stamp(checkpoint, query, flags), `A comment\r\n${root.replaceAll("\n", "\r\n")}`)).toMatch(
      /^verified /,
    );
  });

  it("needs its signer's certificate from somewhere, which may be the seller", async () => {
    const { stamp, root, signer } = authority!;
    const bare = stamp(checkpoint, "-sha256");
    expect(await verify(bare, root)).toMatch(/^consistent .*certificate is not in it/);
    expect(await verify(bare, root, { "tsa.crt": signer })).toMatch(/^verified /);
    expect(await verify(bare, signer)).toMatch(/^verified /);
  });

  it("proves nothing if another root issued it, even one of the same name that the seller sends", async () => {
    expect(await verify(rsa!.stamp(checkpoint), authority!.root, { "root.crt": rsa!.root })).toMatch(
      /^consistent .*no trusted certificate/,
    );
  });

  it("proves nothing with SHA-1, or from a certificate that is not for stamping", async () => {
    const { stamp, stampAsServer, root } = authority!;
    expect(await verify(stamp(checkpoint, "-sha1 -cert"), root)).toMatch(/^consistent .*its hash is not/);
    expect(await verify(stampAsServer(checkpoint), root)).toMatch(/^consistent .*not for time stamping/);
  });

  it("fails if its time or its signature is changed, or if it is of other bytes or no stamp at all", async () => {
    const { stamp, root } = authority!;
    const backdated = stamp(checkpoint);
    backdated.write("2001", backdated.toString("latin1").search(/20\d{12}Z/), "latin1");
    const unsigned = stamp(checkpoint);
    unsigned.writeUInt8(unsigned.at(-1)! ^ 1, unsigned.length - 1);
    for (const wrong of [backdated, unsigned, stamp("other"), stamp(checkpoint).subarray(0, 200), Buffer.alloc(0)])
      expect(await verify(wrong, root)).toMatch(/^failed/);
  });
});

it("a record is proved as of the earliest stamp that covers it", () => {
  const provedAt = findProofOfTime([
    { start: 0, end: 5, time: 30 },
    { start: 0, end: 2, time: 10 },
    { start: 0, end: 1, time: 20 },
    { start: 7, end: 8, time: 5 },
  ]);
  expect([0, 1, 2, 4, 5, 7, 8].map(provedAt)).toEqual([10, 10, 30, 30, Infinity, 5, Infinity]);
});

describe("a checkpoint with an authority's address", () => {
  function setUp() {
    const folder = scratchFolder({ ledger, key: privateKey });
    const at = (name: string) => join(folder, name);
    const sign = (tsa?: string, timeoutMs?: number) =>
      writeCheckpoint(at("ledger"), { key: at("key"), out: at("signed"), tsa, timeoutMs });
    const checkStamp = (name: string) =>
      authority!.verify(readFileSync(at(name), "utf8"), readFileSync(at(`${name}.tsr`)));
    return { folder, at, sign, checkStamp };
  }

  it("gets a stamp that openssl accepts, keeps the earliest, and loses none when the ledger grows", async () => {
    const { at, sign, checkStamp } = setUp();
    const tsa = await authority!.serve();
    await sign(tsa);
    const first = readFileSync(at("signed.tsr"));
    expect(checkStamp("signed")).toContain("OK");
    await sign(tsa);
    appendFileSync(at("ledger"), later);
    expect(await sign(tsa)).toMatchObject({ size: 2, earlierIn: at("signed.1") });
    expect(readFileSync(at("signed.1.tsr"))).toEqual(first);
    expect([checkStamp("signed"), checkStamp("signed.1")]).toEqual(Array(2).fill(expect.stringContaining("OK")));
  });

  it.each<[string, () => Uint8Array | number]>([
    ["HTTP status is 503", () => 503],
    ["not an RFC 3161 time stamp", () => Buffer.from("<html>")],
    ["refused to stamp", () => authority!.stamp(checkpoint, "-sha224")],
    ["answers another query", () => authority!.stamp(checkpoint)],
  ])("writes nothing, and says: %s", async (words, answer) => {
    const { folder, sign } = setUp();
    await expect(sign(await authority!.serve(answer))).rejects.toThrow(words);
    expect(readdirSync(folder)).toEqual(["key", "ledger"]);
  });
});
