import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { createAuthority } from "../../aap-verification/test/authority.js";
import { crossfoot } from "./cli.js";

const example = (name: string) => readFileSync(repositoryPath("examples/aap", name), "utf8");
const authority = createAuthority();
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
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining("--agent ID, --risk-level LEVEL, --risk RISK and --realized-risk RISK"),
    ]);
  });

  it("a sealed call is declared, stamped, settled and verified, and a changed page fails", async () => {
    const { cwd, run } = inFolder({
      o: '{"contract_id":"ctr_000000000001","actual_value":"sun","realized_risk":"low"}',
      "q.csv": "target,closes,outcome\nmonday,2098-01-01,sun\n",
      "root.pem": authority.root,
    });
    const terms =
      "--agent ash --description Rain? --target monday --risk low --risk-level read --expires 2099-01-01 --id ctr_000000000001";
    expect((await run(`aap declare --ledger pub/l.jsonl ${terms} --predict 80%`)).stderr).toContain("--predict takes");
    const declared = await run(`aap declare --ledger pub/l.jsonl ${terms} --seal --predict {"rain":0.7,"sun":0.3}`);
    expect([declared.status, declared.stdout]).toEqual([0, expect.not.stringContaining("sun")]);
    await run("aap keygen --name example.com/ash --out ash");
    const signed = await run(
      `aap checkpoint pub/l.jsonl --key ash.key --out pub/l.checkpoint --tsa ${await authority.serve()}`,
    );
    expect(signed.stdout).toContain("pub/l.checkpoint.tsr");
    expect((await run("aap settle --ledger pub/l.jsonl --outcome o")).json().deviation).toBe(0.49);
    const own = "--questions q.csv --trust ash.pub --trust root.pem";
    expect((await run(`aap reputation pub ${own} --out pub/page.html`)).status).toBe(0);
    expect((await run(`verify pub ${own} --strict`)).status).toBe(0);
    expect((await run("verify pub --trust ash.pub")).status).toBe(1);
    const page = join(cwd, "pub/page.html");
    writeFileSync(page, readFileSync(page, "utf8").replace("0.490", "0.001"));
    expect((await run(`verify pub ${own}`)).stdout).toMatch(/^Failed/m);
    writeFileSync(join(cwd, "q.csv"), "target,closes,outcome\nmonday,2098-01-01,rain\n");
    expect(await run("aap reputation pub/l.jsonl --questions q.csv --format text")).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("aap/contradicted-outcome"),
    });
  });

  it("audit passes nothing that verify finds wrong", async () => {
    const { cwd, run } = inFolder({ "pub/l.jsonl": ledger, bare: ledger.replace(/^\{"contract_id.*\n/gm, "") });
    await run("aap keygen --name example.com/ash --out ash");
    await run("aap checkpoint pub/l.jsonl --key ash.key --out pub/l.checkpoint");
    const record = (await run("aap reputation pub/l.jsonl --token-cost 900")).json();
    const audit = async (changes: object) =>
      (await run("aap audit pub/l.jsonl -", JSON.stringify({ ...record, ...changes }))).status;
    const unknown = { reputation_score: 0.99, calibration_score: 0.99, reputation_stability_index: 0.99 };
    expect([await audit({}), await audit({ reputation_score: 0.99 }), await audit(unknown)]).toEqual([0, 1, 1]);
    expect([(await run("aap audit bare")).status, (await run("aap audit pub")).status]).toEqual([1, 0]);
    writeFileSync(join(cwd, "pub/l.jsonl"), ledger.replace(`${contract}\n${verification}\n`, ""));
    expect(await run("aap audit pub")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("aap/rewritten-ledger"),
    });
  });

  it("audit --partial passes no reputation that it cannot recompute, and nothing else that verify finds wrong", async () => {
    const { cwd, run } = inFolder({ "pub/l.jsonl": ledger, "pub/notes.txt": "March." });
    const write = (name: string, content: string) => writeFileSync(join(cwd, "pub", name), content);
    const audit = async () => (await run("aap audit pub --partial")).status;
    const report = (await run("aap reputation ledger.jsonl --token-cost 900 --format report")).json();
    const auditRecord = (changes: object) =>
      run("aap audit ledger.jsonl - --partial", JSON.stringify({ ...report.record, ...changes }));
    expect((await auditRecord({})).status).toBe(0);
    expect(await auditRecord({ reputation_score: 0.99 })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Unproven"),
    });

    const part = ledger.replace(`${contract}\n`, "");
    write("l.jsonl", part);
    expect(await audit()).toBe(0);
    write("l.jsonl", ledger);
    write("report.json", JSON.stringify(report));
    expect(await audit()).toBe(0);
    report.figures[0].value = 0.99;
    write("report.json", JSON.stringify(report));
    expect(await audit()).toBe(1);
    write("l.jsonl", part);
    expect(await audit()).toBe(1);
  });

  it("reputation draws nothing from a ledger whose last call was deleted after its checkpoint", async () => {
    const { cwd, run } = inFolder();
    await run("aap keygen --name example.com/ash --out ash");
    await run("aap checkpoint ledger.jsonl --key ash.key --out ledger.checkpoint");
    expect((await run("aap reputation ledger.jsonl --format html")).status).toBe(0);
    writeFileSync(join(cwd, "ledger.jsonl"), ledger.replace(/(.*\n){2}$/, ""));
    const { status, stdout, stderr } = await run("aap reputation ledger.jsonl --format html");
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("aap/rewritten-ledger")]);
  });

  it("import takes a column with = in its name, and a void value with a comma", async () => {
    const { cwd } = inFolder({
      "t.csv": "day;game;Forecast (scale = 0-1);won\n2022-01-01;a;0,9;0\n2022-01-02;b;0,9;0,5\n",
    });
    const line =
      "aap import t.csv --ledger new --agent elo --date day --target game --outcome won --void 0,5 --risk-level read --risk low --realized-risk low";
    const { stdout } = await crossfoot([...line.split(" "), "--probability", "Forecast (scale = 0-1)"], { cwd });
    expect(stdout).toContain("Void: 1. Still open: 0.");
  });

  describe("declare of a batch", () => {
    const draft = (id: number) =>
      `{"contract_id":"ctr_${String(id).padStart(12, "0")}","agent_id":"ash","action_intent":{"type":"signal_generation","description":"Gelée?","predicted_value":0.8,"order":1290000000000000001},"risk_classification":{"level":"read","category":"low"},"validity_window":{"expires_at":"2099-01-01T00:00:00Z"}}\n`;
    const batch = Array.from({ length: 1500 }, (_, id) => draft(id)).join("");

    it("keeps every digit, prints what it wrote, and adds nothing the second time", async () => {
      const { cwd, run } = inFolder({ batch });
      const [first, second] = [
        await run("aap declare batch --ledger new"),
        await run("aap declare batch --ledger new"),
      ];
      expect(first.stdout.match(/1290000000000000001/g)).toHaveLength(1500);
      expect([second.stdout, readFileSync(join(cwd, "new"), "utf8")]).toEqual([first.stdout, first.stdout]);
    });

    it("writes nothing if its last line is refused", async () => {
      const { cwd, run } = inFolder({ batch: batch + draft(3) });
      const { status, stdout, stderr } = await run("aap declare batch --ledger ledger.jsonl --seal");
      expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("batch:1501")]);
      expect(readFileSync(join(cwd, "ledger.jsonl"), "utf8")).toBe(ledger);
      expect(readdirSync(cwd).filter((name) => name.startsWith("ledger.jsonl."))).toEqual([]);
    });
  });

  it("refuses a ledger that the heap can hold, but not score", async () => {
    const categories = Array.from({ length: 20 }, (_, at) => `c${at}`);
    const rows = Array.from({ length: 12_000 }, (_, game) => `2022-01-01,${game},0.05,c1\n`).join("");
    const { cwd, run } = inFolder({ "t.csv": `day,game,p,won\n${rows}` });
    await run(
      `aap import t.csv --ledger new --agent elo --date day --target game --probability ${categories.map((name) => `${name}=p`).join()} --outcome won --risk-level read --risk low --realized-risk low`,
    );
    const small = { cwd, nodeArgs: ["--max-old-space-size=48"] };
    expect((await crossfoot(["aap", "audit", "new"], small)).status).toBe(0);
    const { status, stderr } = await crossfoot(["aap", "reputation", "new", "--format", "text"], small);
    expect([status, stderr]).toEqual([2, expect.stringContaining("48 MiB")]);
  });

  it("stops at the limit on bad rows, and says what is wrong with one", async () => {
    const { run } = inFolder({ "t.csv": `day,game,p,won\n${"2022-01-01,a,often,1\n".repeat(100_001)}` });
    const { status, stderr } = await run(
      "aap import t.csv --ledger new --agent elo --date day --target game --probability p --outcome won --risk-level read --risk low --realized-risk low",
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(/more than 100,000 bad rows[^]*"often"/)]);
  });

  it("refuses a table that the heap cannot hold, naming the limit", async () => {
    const rows = Array.from({ length: 120_000 }, (_, game) => `2022-01-01,${game},0.5,1\n`).join("");
    const { cwd } = inFolder({ "t.csv": `day,game,p,won\n${rows}` });
    const line =
      "aap import t.csv --ledger new --agent elo --date day --target game --probability p --outcome won --risk-level read --risk low --realized-risk low";
    const { status, stderr } = await crossfoot(line.split(" "), { cwd, nodeArgs: ["--max-old-space-size=40"] });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/two thirds of .* 40 MiB/)]);
  });
});

it("settles a predicted number beyond 2^53 that was declared with an exponent", async () => {
  const intent = '{"type":"signal_generation","description":"Output","predicted_value":2.5e16,"tolerance":1e16}';
  const terms = '"confidence_band":{"point_estimate":0.7},"risk_classification":{"level":"read","category":"low"}';
  const window = '"validity_window":{"expires_at":"2025-06-02T00:00:00Z"}';
  const cwd = scratchFolder({
    "draft.json": `{"contract_id":"ctr_000000000001","agent_id":"ash","action_intent":${intent},${terms},${window}}`,
    "outcome.json": '{"contract_id":"ctr_000000000001","actual_value":2.75e16,"realized_risk":"low"}',
  });
  const run = (line: string) => crossfoot(`aap ${line}`.split(" "), { cwd });
  await run("declare draft.json --ledger ledger.jsonl --now 2025-06-01");
  const settled = await run("settle --outcome outcome.json --ledger ledger.jsonl --now 2025-06-03");
  expect(settled.json()).toMatchObject({ deviation: 2.5e15, outcome_result: { status: "correct" } });
  expect((await run("audit ledger.jsonl")).status).toBe(0);
});
