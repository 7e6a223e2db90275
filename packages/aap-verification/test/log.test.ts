import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { checkLog, checkpointOf, checkProof, generateKeys, openCheckpoint, proveRecord } from "../src/log/index.js";
import { findAuditPath, computeRoot, Tree } from "../src/log/merkle-tree.js";
import { type Note, parseNote, readPublicKey, findSignatureFault } from "../src/log/signed-note.js";
import { checkLogFiles, writeCheckpoint, writeKeys } from "../src/node/index.js";

const hex = (bytes: Uint8Array | undefined) => Buffer.from(bytes ?? []).toString("hex");

describe("published vectors", () => {
  // Certificate Transparency's, as in transparency-dev/merkle.
  const leaves = [
    "",
    "00",
    "10",
    "2021",
    "3031",
    "40414243",
    "5051525354555657",
    "606162636465666768696a6b6c6d6e6f",
  ].map((leaf) => Buffer.from(leaf, "hex"));
  const roots = [
    "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
    "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
    "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
    "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
    "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
    "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
    "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
    "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
  ];

  it.each([...roots.entries()])("give the root of %i leaves, also from each leaf's audit path", (size, root) => {
    const tree = new Tree();
    for (const [index, leaf] of leaves.slice(0, size).entries()) {
      tree.add(leaf);
      expect(hex(computeRoot(leaf, index, size, findAuditPath(leaves, index, size)))).toBe(root);
    }
    expect(hex(tree.root())).toBe(root);
  });

  it("verify the signed note of Go's sumdb/note, and ignore its unknown signer", () => {
    const key = readPublicKey("PeterNeumann+c74f20a3+ARpc2QcUPDhMQegwxbzhKqiBfsVkmqq/LDE4izWy10TW");
    const note = `If you think cryptography is the answer to your problem,
then you don't know what your problem is.

— PeterNeumann x08go/ZJkuBS9UG/SffcvIAQxVBtiFupLLr8pAcElZInNIuGUgYN1FFYC2pZSNXgKvqfqdngotpRZb6KE6RyyBwJnAM=
— EnochRoot rwz+eBzmZa0SO3NbfRGzPCpDckykFXSdeX+MNtCOXm2/5n2tiOHp+vAF1aGrQ5ovTG01oOTGwnWLox33WWd1RvMc+QQ=
`;
    expect(findSignatureFault(parseNote(note) as Note, [key])).toBeUndefined();
    expect(findSignatureFault(parseNote(note.replace("If", "if")) as Note, [key])).toContain("does not match");
  });
});

// Go's golang.org/x/mod 0.7.0 (sumdb/note and sumdb/tlog) made these from the same lines, with a seed of 32 sevens.
const publicKey = "example.com/frost-watch+066b4012+AepKbGPinFIKvvVQexMuxfmVR3auvr57kkIe6mkURtIs";
const privateKey = `PRIVATE+KEY+example.com/frost-watch+066b4012+${Buffer.alloc(33, 7).fill(1, 0, 1).toString("base64")}`;
const checkpoint = `example.com/frost-watch
11
JYimkSLTXcd0m0YoJcej3YhDJ0r8TJ2WGEp8Vf9t8/E=

— example.com/frost-watch BmtAEqx6ra9gCS7Xfwef9iPVDqmqA5+zPiPOMxU846gx9wEVSOhMUnKaElHOsdjGYCuuxKJ0qIfH5TZ4jKrNl23z4Q0=
`;
const pathOfSix = `DVX0uillAT0zpmolQXY2tyvvAAjN0q9EonIVcU1EJo8=
zUpMqZlVFkYUTA5r4VhLqWw07Ohu0RYq3S7Y1x+f7Ww=
C6yDTZqvA+O1gRfljka95XM3nnVVsxyyuOWQvl8o+Jg=
YQpTJkJxc5RlL/zKvxtiGjlnv/TgiM2xBURBjz1QYsU=
`;
const rows = Array.from({ length: 11 }, (_, index) => `{"contract_id":"ctr_${index}","note":"gelée"}`);
const textOf = (lines: string[]) => `${lines.join("\n")}\n`;
const ledger = textOf(rows);
const flipped = (text: string) =>
  Array.from(text, (mark, at) => text.slice(0, at) + String.fromCharCode(mark.charCodeAt(0) ^ 1) + text.slice(at + 1));

function messages(
  content: string | Uint8Array[],
  evidence: object = { checkpoints: [{ name: "signed", content: checkpoint }], publicKey },
) {
  return checkLog({ name: "new", content }, evidence).findings.map(({ message }) => message);
}

describe("a checkpoint", () => {
  it("is the one that Go makes", () => {
    expect(checkpointOf(ledger, { privateKey })).toBe(checkpoint);
    expect(openCheckpoint(checkpoint, publicKey)).toMatchObject({ origin: "example.com/frost-watch", size: 11 });
  });

  it("holds with more lines, other line ends and any chunking", () => {
    const bytes = Buffer.from(ledger.replaceAll("\n", "\r\n"));
    for (const content of [`${ledger}{}\n`, ledger.trimEnd(), Array.from(bytes, (byte) => Uint8Array.of(byte))])
      expect(messages(content)).toEqual([]);
  });

  it.each([
    ["changed", (at: number) => rows.with(at, rows[at]!.replace("é", "e")), "differs from line"],
    ["removed", (at: number) => rows.toSpliced(at, 1), "is missing from new"],
    ["inserted", (at: number) => rows.toSpliced(at, 0, ""), "inserted, moved"],
    ["moved", (at: number) => rows.with(at, rows[(at + 1) % 11]!).with((at + 1) % 11, rows[at]!), "inserted, moved"],
  ])("fails on any line that was %s, as does an older export", (_, spoil, words) => {
    for (const at of rows.keys()) {
      expect(messages(textOf(spoil(at)))).toHaveLength(1);
      expect(messages(textOf(spoil(at)), { previous: [{ name: "old", content: ledger }] })).toEqual([
        expect.stringContaining(words),
      ]);
    }
  });

  it("fails with any character changed, with no signature, or under another key of the same name", () => {
    const other = checkpointOf(ledger, { privateKey: generateKeys("example.com/frost-watch").privateKey });
    for (const content of [...flipped(checkpoint), checkpoint.slice(0, checkpoint.indexOf("—")), other, ""]) {
      expect(messages(ledger, { checkpoints: [{ name: "signed", content }], publicKey }), content).toHaveLength(1);
    }
  });

  it("is not checked without a key, and an empty export shows nothing", () => {
    expect(() => messages(ledger, { checkpoints: [{ name: "signed", content: checkpoint }] })).toThrow(
      "needs its signer's public key",
    );
    expect(() => messages(ledger, { previous: [{ name: "old", content: "" }] })).toThrow("is empty");
  });

  it.each([
    ["that does not extend the last", textOf(rows.slice(1)), "does not extend"],
    ["that is cut off", `${ledger}{"contract`, "not a whole record"],
    ["that is not JSON Lines", "[\n{}\n]\n", "not UTF-8 JSON Lines"],
  ])("is refused for a ledger %s", (_, content, words) => {
    expect(() => checkpointOf(content, { privateKey, last: checkpoint })).toThrow(words);
  });
});

describe("a proof", () => {
  const proof = proveRecord(`${ledger}{}\n`, { id: "ctr_6", checkpoint });

  it("has the path that Go gives, and shows one record", () => {
    expect(proof).toBe(
      `c2sp.org/tlog-proof@v1\nextra ${Buffer.from(rows[6]!).toString("base64")}\nindex 6\n${pathOfSix}\n${checkpoint}`,
    );
    expect(checkProof(proof, { publicKey })).toMatchObject({ ok: true, record: rows[6], line: 7 });
  });

  it("fails with any character changed", () => {
    expect(flipped(proof).filter((text) => checkProof(text, { publicKey }).ok)).toEqual([]);
  });

  it("is refused for a line that is not covered, or a ledger that was changed", () => {
    expect(() => proveRecord(`${ledger}{"contract_id":"ctr_x"}\n`, { id: "ctr_x", checkpoint })).toThrow("covers only");
    expect(() => proveRecord(ledger.replace("é", "e"), { id: "ctr_6", checkpoint })).toThrow("does not start with");
  });
});

describe("files", () => {
  it("keys are private, are never replaced, and a failure leaves nothing in the way", () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "b.pub"));
    expect(statSync(writeKeys("example.com/a", join(folder, "a")).privateFile).mode & 0o777).toBe(0o600);
    for (const name of ["a", "b"]) expect(() => writeKeys("example.com/a", join(folder, name))).toThrow();
    expect(readdirSync(folder)).toEqual(["a.key", "a.pub", "b.pub"]);
  });

  it("a key signs no rewritten ledger, under whatever names", async () => {
    const folder = scratchFolder({
      ledger,
      other: textOf(rows.slice(1)),
      key: privateKey,
      pub: publicKey,
      notes: "mine",
    });
    const at = (name: string) => join(folder, name);
    const sign = (name: string, out: string, key = "key") => writeCheckpoint(at(name), { key: at(key), out: at(out) });
    await sign("ledger", "first");
    expect(readFileSync(at("first"), "utf8")).toBe(checkpoint);
    await expect(sign("other", "second")).rejects.toMatchObject({ reason: "conflict" });
    copyFileSync(at("key"), at("copy"));
    await expect(sign("other", "first", "copy")).rejects.toMatchObject({ reason: "conflict" });
    for (const out of ["notes", "ledger", "key"])
      await expect(sign("ledger", out)).rejects.toMatchObject({ reason: "would-overwrite" });
    expect(existsSync(at("second"))).toBe(false);
    writeFileSync(at("ledger"), `${ledger}{}\n`);
    await sign("ledger", "second");
    expect(
      checkLogFiles(at("ledger"), { checkpoints: [at("first"), at("second")], publicKey: at("pub") }),
    ).toMatchObject({ findings: [], covered: [{ lines: 11 }, { lines: 12 }] });
  });
});

it("refuses a line past a record's limit in memory, as it does on the disk", () => {
  const { privateKey } = generateKeys("example.com/a");
  const ledger = `{}\n{"a":"${"x".repeat(9 * 2 ** 20)}"}\n{}\n`;
  expect(() => checkpointOf(ledger, { privateKey })).toThrow("a line is longer than 8 MiB, the limit");
});
