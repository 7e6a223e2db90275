import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const example = (name: string) => readFileSync(repositoryPath("examples/aap", name), "utf8");
const ledger = example("ledger.jsonl");
const [identity, contract, verification] = ledger.split("\n") as [string, string, string];

function inFolder(files: Record<string, string | Uint8Array> = {}) {
  const given = {
    "ledger.jsonl": ledger,
    "contract.json": example("contract.json"),
    "outcome.json": example("outcome.json"),
  };
  const cwd = scratchFolder({ ...given, ...files });
  return { cwd, run: (line: string, input?: string) => crossfoot(line.split(" "), { cwd, input }) };
}

describe("aap audit", () => {
  const stray = verification.replace('"agent_id":"frost-watch"', '"agent_id":"other"');

  it.each([
    ["JSON Lines", `${identity}\n${contract}\n`, 2],
    ["JSON Lines with blank lines", `\n${identity}\r\n\r\n${contract}`, 4],
    ["UTF-16", Buffer.from(`\uFEFF${identity}\n${contract}\n`, "utf16le"), 2],
    ["indented JSON", JSON.stringify(JSON.parse(contract), null, 2), 3],
    ["YAML", `---\n${identity}\n---\n${contract}\n`, 4],
  ])("places a finding on standard input, and the other record in %s", async (_, content, line) => {
    const { run } = inFolder({ contracts: content });
    const { status, json } = await run("aap audit - contracts --format json", `\n${stray}\n`);
    expect(status).toBe(1);
    const place = { file: "<stdin>", line: 2, column: stray.indexOf('"other"') + 1 };
    expect(json().findings).toMatchObject([
      { rule: "aap/agent-mismatch", ...place, related: [{ file: "contracts", line }] },
    ]);
  });

  it("places findings throughout a long file", async () => {
    const pairs = Array.from({ length: 3000 }, (_, index) =>
      `${contract}\n${index % 701 === 0 ? stray : verification}\n`.replaceAll("_frost", `_${index}frost`),
    );
    const { json } = await inFolder({ long: pairs.join("") }).run("aap audit long --format json");
    const lines = json().findings.map((finding: any) => [finding.related[0].line, finding.line]);
    expect(lines).toEqual([0, 701, 1402, 2103, 2804].map((index) => [2 * index + 1, 2 * index + 2]));
  });

  it("counts overlapping exports once, whatever their formatting", async () => {
    const reversed = Object.fromEntries(Object.entries(JSON.parse(verification)).reverse());
    const copy = JSON.stringify(reversed, null, 4)
      .replace('"deviation": 0', '"deviation": 0.0e0')
      .replace("w", "\\u0077");
    const { run } = inFolder({ copy });
    const { status, json } = await run("aap audit ledger.jsonl copy --format json");
    expect(status).toBe(0);
    expect(json()).toMatchObject({ findings: [{ rule: "aap/identical-copy" }], ledger: { verifications: 30 } });
    expect((await run("aap audit ledger.jsonl copy --strict")).status).toBe(1);
  });

  it("takes a missing contract as an error, unless the ledger is partial", async () => {
    const { run } = inFolder({ part: ledger.replace(`${contract}\n`, "") });
    expect((await run("aap audit part")).status).toBe(1);
    const { status, stdout } = await run("aap audit part --partial");
    expect([status, stdout.match(/1 link went unchecked/g)?.length]).toEqual([0, 1]);
  });

  it("cannot be done without AAP records", async () => {
    const { status, stderr } = await crossfoot(["aap", "audit", "examples/leak/right.json"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("nothing to audit")]);
  });
});

describe("aap settle and aap reputation", () => {
  it("write what check and audit pass", async () => {
    const { run } = inFolder();
    const settled = await run("aap settle contract.json --outcome outcome.json --ledger ledger.jsonl");
    expect(settled.json().outcome_result.status).toBe("incorrect");
    const scored = await run("aap reputation ledger.jsonl --agent frost-watch --token-cost 900");
    expect(scored.json().total_verifications).toBe(31);
    expect((await run("check - ledger.jsonl --strict", scored.stdout)).status).toBe(0);
    const audited = await run("aap audit - ledger.jsonl --strict", scored.stdout);
    expect([audited.status, audited.stdout]).toEqual([0, expect.stringContaining("agree with the ledger's 31")]);
  });

  it("settle writes nothing if one outcome of a batch is refused, and gives its place", async () => {
    const good = JSON.stringify(JSON.parse(example("outcome.json")));
    const { cwd, run } = inFolder({ batch: `${good}\n${good.replace("{", '{"contract_id":"ctr_x",')}\n` });
    const { status, stdout, stderr } = await run("aap settle contract.json --outcome batch --ledger ledger.jsonl");
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("batch:2:16")]);
    expect(readFileSync(join(cwd, "ledger.jsonl"), "utf8")).toBe(ledger);
  });

  it("reputation without a token cost shows the other scores, writes no record and exits 2", async () => {
    const { cwd, run } = inFolder();
    const { status, stdout, stderr } = await run("aap reputation ledger.jsonl --agent frost-watch --out record.json");
    expect([status, stderr]).toEqual([2, expect.stringContaining("--token-cost")]);
    expect(stdout).toMatch(/calibration_score +0\.\d+/);
    expect(existsSync(join(cwd, "record.json"))).toBe(false);
    expect((await run("aap reputation ledger.jsonl --agent frost-watch --format json")).stdout).toBe("");
  });

  it.each([
    "aap settle contract.json --outcome outcome.json --ledger ledger.jsonl --out ./ledger.jsonl",
    "aap reputation *.jsonl --agent frost-watch --token-cost 1 --out ledger.jsonl",
  ])("never replace the ledger: %s", async (line) => {
    const { cwd, run } = inFolder();
    expect((await run(line)).status).toBe(2);
    expect(readFileSync(join(cwd, "ledger.jsonl"), "utf8")).toBe(ledger);
  });
});

describe("a track record from the command line", () => {
  it("settle says what it had appended when its output cannot be written, and the retry adds nothing", async () => {
    const { cwd, run } = inFolder();
    const line = "aap settle contract.json --outcome outcome.json --ledger ledger.jsonl --out";
    const { status, stderr } = await run(`${line} .`);
    expect([status, stderr]).toEqual([2, expect.stringContaining("it had added 2 records to ledger.jsonl")]);
    expect((await run(`${line} out.json`)).status).toBe(0);
    expect(readFileSync(join(cwd, "ledger.jsonl"), "utf8").split("\n")).toHaveLength(ledger.split("\n").length + 2);
  });

  it("import names all that the user must state", async () => {
    const { status, stderr } = await inFolder().run(
      "aap import t.csv --ledger new --date day --target game --outcome won",
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining("--agent, --risk-level, --risk and --realized-risk")]);
  });

  it("a sealed call is declared, settled, signed and verified, and a changed score fails", async () => {
    const { cwd, run } = inFolder({
      o: '{"contract_id":"ctr_000000000001","actual_value":"sun","realized_risk":"low"}',
    });
    const terms =
      "--agent ash --description Rain? --risk low --risk-level read --expires 2099-01-01 --id ctr_000000000001";
    expect((await run(`aap declare --ledger pub/l.jsonl ${terms} --predict 80%`)).stderr).toContain("--predict takes");
    const declared = await run(`aap declare --ledger pub/l.jsonl ${terms} --seal --predict {"rain":0.7,"sun":0.3}`);
    expect([declared.status, declared.stdout]).toEqual([0, expect.not.stringContaining("sun")]);
    expect((await run("aap settle --ledger pub/l.jsonl --outcome o")).json().deviation).toBe(0.49);
    await run("aap keygen --name example.com/ash --out ash");
    await run("aap checkpoint pub/l.jsonl --key ash.key --out pub/l.checkpoint");
    await run("aap reputation pub/l.jsonl --format report --out pub/report.json");
    expect((await run("verify pub --trust ash.pub --strict")).status).toBe(0);
    const report = join(cwd, "pub/report.json");
    writeFileSync(report, readFileSync(report, "utf8").replace('"committed": 1', '"committed": 2'));
    expect((await run("verify pub --trust ash.pub")).status).toBe(1);
  });
});
