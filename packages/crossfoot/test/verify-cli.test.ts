import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import { describe, expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const stored = (path: string) => readFileSync(repositoryPath("tooling/compat/stored/leak", path), "utf8");
const honest = Object.fromEntries(
  ["about.json", "requests.jsonl", "run/report.json", "run/records.jsonl"].map((path) => [path, stored(path)]),
);
const verify = (files: Record<string, string>, ...args: string[]) =>
  crossfoot(["verify", ".", ...args], { cwd: scratchFolder(files) });

it("verifies a leak folder that holds its about file, and lists all that it did not check", async () => {
  const { json } = await verify({ ...honest, "node_modules/a/report.json": "{}" }, "--format", "json");
  const { verdict, files } = json() as { verdict: string; files: { path: string; status: string }[] };
  expect(verdict).toBe("verified");
  expect(files.filter(({ status }) => status === "unused").map(({ path }) => path)).toEqual([
    "about.json",
    "node_modules",
  ]);
});

it("fails an about file that states results", async () => {
  const forged = JSON.stringify({ ...JSON.parse(stored("about.json")), results: { leakingRequests: 0 } });
  expect((await verify({ ...honest, "about.json": forged })).status).toBe(1);
});

it("holds a link to the evidence under the link's own name", async () => {
  const cwd = scratchFolder({ ...honest, "run/zz.txt": "<!doctype html><p>Nothing leaked.</p>" });
  symlinkSync("zz.txt", join(cwd, "run/report.html"));
  const { status, stdout } = await crossfoot(["verify", ".", "run/report.json"], { cwd });
  expect([status, stdout]).toEqual([1, expect.stringContaining("Failed: 1 error in run/report.html")]);
});

it("fails a rules file that does not compile", async () => {
  const cwd = scratchFolder({ "rules.yaml": 'rules: [{ id: a, tool: pay, deny: "arg.amount > 1" }]' });
  const { json } = await crossfoot(["verify", "rules.yaml", "--format", "json"], { cwd });
  expect(json()).toMatchObject({ verdict: "failed", findings: [{ rule: "core/tool-rule", line: 1 }] });
});

it("does not pass a record that came without its evidence, even with the warning turned off", async () => {
  const alone = { "report.json": stored("run/report.json") };
  const { status, stdout } = await verify(alone, "--rule", "core/evidence-lacking=off", "--format", "markdown");
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^## Crossfoot: unproven\n\nConsistent, but not verified/),
  ]);
});

it("does not pass over the reader's questions in silence", async () => {
  const files = { ...honest, "mine.csv": "target,closes,outcome\nrain,2026-01-01T00:00:00Z,1\n" };
  expect(await verify(files, "--questions", "mine.csv")).toMatchObject({ status: 1 });
  expect(await verify(files, "--questions", "gone.csv")).toMatchObject({ status: 2, stdout: "" });
});

describe("a zip", () => {
  async function pack(files: Record<string, string>) {
    const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false });
    for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
    return Buffer.from(await writer.close());
  }
  const verifyZip = (zip: Buffer) =>
    crossfoot(["verify", "sent.zip", "--format", "json"], { cwd: scratchFolder({ "sent.zip": zip }) });
  const replaceAll = (zip: Buffer, from: string, to: string) =>
    Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");
  const encodeSize = (size: number) => Buffer.from(Uint32Array.of(size).buffer).toString("latin1");

  it("is verified as its folder is, whichever system made it", async () => {
    const fromWindows = Object.entries(honest).map(([path, text]) => [path.replace("/", "\\"), text]);
    const { status, json } = await verifyZip(
      await pack({ ...Object.fromEntries(fromWindows), "__MACOSX/run/._report.json": "" }),
    );
    expect(status).toBe(0);
    expect(json().files).toContainEqual(
      expect.objectContaining({ path: "sent.zip/run/report.json", status: "verified" }),
    );
    expect(json().files).toContainEqual(expect.objectContaining({ path: "sent.zip/__MACOSX", status: "unused" }));
  });

  it("stays closed in a folder, and the reader is told to name it", async () => {
    const cwd = scratchFolder({ "sent.zip": await pack(honest) });
    const { status, stderr } = await crossfoot(["verify", "."], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining("crossfoot verify sent.zip")]);
  });

  it("fails as its folder does", async () => {
    const records = stored("run/records.jsonl").replace('"leaked"', '"recognised"');
    expect((await verifyZip(await pack({ ...honest, "run/records.jsonl": records }))).json().verdict).toBe("failed");
  });

  it.each<[string, (zip: Buffer) => Buffer, string]>([
    ["is cut short", (zip) => zip.subarray(0, -30), "cannot read sent.zip as a zip"],
    ["has two files of one name", (zip) => replaceAll(zip, "b.json", "a.json"), "Ambiguous"],
    ["understates a size", (zip) => replaceAll(zip, encodeSize(70_001), encodeSize(9)), "size"],
    ["unpacks past the limit", (zip) => replaceAll(zip, encodeSize(70_001), encodeSize(2 ** 29)), "256 MiB"],
  ])("is refused if it %s", async (_, damage, cause) => {
    const zip = damage(await pack({ "a.json": " ".repeat(70_001), "b.json": "{}" }));
    expect(await verifyZip(zip)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  });
});

it("reads a config file among the files only when it is named", async () => {
  const right = JSON.parse(readFileSync(repositoryPath("examples/aap/right.json"), "utf8"));
  const files = {
    "a.json": JSON.stringify({ ...right, auditor: right.agent_id }),
    "crossfoot.config.json": JSON.stringify({ rules: { "aap/self-audit": "off" } }),
  };
  expect((await verify(files)).stdout).toContain("warning[aap/self-audit]");
  expect((await verify(files, "--config", "crossfoot.config.json")).stdout).not.toContain("aap/self-audit");
});

it("lets check pass over an about file in a folder too", async () => {
  const { status, stdout } = await crossfoot(["check", "."], { cwd: scratchFolder(honest) });
  expect(status, stdout).toBe(0);
});
