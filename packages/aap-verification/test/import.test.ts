import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { audit } from "../src/audit.js";
import { importForecasts } from "../src/import.js";
import { importFile } from "../src/node/index.js";
import { reputationOf } from "../src/reputation.js";
import { LABELS } from "./games.js";

const options = { ...LABELS, agent: "elo", date: "day", target: ["day", "game"], probability: "p", outcome: "won" };
const table = "day,game,p,won\n2022-06-16,Liège,0.73,0\n2022-06-13,Köln,0.4,1\n";
const rows = [
  { day: "2022-06-16", game: "Liège", p: 0.73, won: false },
  { day: "2022-06-13", game: "Köln", p: "0.4", won: 1 },
];
const run = (content: string | Uint8Array, more = {}) => importForecasts(content, { ...options, ...more });
const results = (content: string, more = {}) =>
  run(content, more).records.flatMap((record: any) => record.outcome_result ?? []);
const plain = { probability: undefined, prediction: "call", confidence: "p" };

describe("importing a table", () => {
  it("gives each row its own date, oldest first, marked as not committed, and invents no time", () => {
    const { records } = run(table);
    expect(records).toMatchObject([
      {
        declared_at: "2022-06-13T00:00:00Z",
        action_intent: { target: "2022-06-13 / Köln", predicted_value: 0.4, commitment: "imported" },
      },
      {
        verified_at: "2022-06-13T00:00:00Z",
        deviation: 0.36,
        outcome_result: { actual_value: true, committed: false },
      },
      { declared_at: "2022-06-16T00:00:00Z" },
      { deviation: 0.5329 },
    ]);
    expect(JSON.stringify(records)).not.toMatch(/execution_time|within_contract/);
    expect(audit(records, { order: {} }).findings).toEqual([]);
  });

  it("keeps apart two ids that differ only beyond 2^53", () => {
    const ids = "day,game,call,p,won\n2022-06-16,final,1290000000000000001,0.9,1290000000000000002\n";
    expect(results(ids, plain)).toMatchObject([{ status: "incorrect", actual_value: "1290000000000000002" }]);
  });

  it("takes a target with an empty part, but not one with nothing beside its date", () => {
    const more = { target: ["day", "game", "leg"] };
    const legs = "day,game,leg,p,won\n2022-06-16,Liège,,0.73,0\n";
    expect(run(legs, more).rows).toBe(1);
    expect(() => run(legs.replace("Liège", ""), more)).toThrow("1 row");
  });

  it.each([
    ["semicolons and decimal commas", table.replaceAll(",", ";").replaceAll(".", ",")],
    [
      "percentages, words and slashes",
      "Day,Game,P,Won\n2022/06/16,Liège,73%,No\n2022-06-13 00:00:00 UTC,Köln,40 %,TRUE\n",
    ],
    ["a title, CRLF and empty rows", `Forecasts\n\n${table},,,\n`.replaceAll("\n", "\r\n")],
    ["accents saved as two characters", table.normalize("NFD")],
    ["Windows-1252", Buffer.from(table, "latin1")],
    ["month names", table.replace("2022-06-16", '"Thu, June 16th, 2022"').replace("2022-06-13", "13-Jun-2022")],
    ["a database's offsets", table.replace("-16", "-16 02:00:00+02").replace("-13", "-13T05:30:00.000+0530")],
    ["a clock of twelve hours", table.replace("-16", "-16 12:00 AM UTC").replace("-13", "-12 7:00 PM -05:00")],
    ["a JSON array", JSON.stringify(rows, undefined, 2)],
    ["an array inside an object", JSON.stringify({ model: "elo", forecasts: rows })],
    ["JSON Lines", Buffer.from(`\uFEFF${rows.map((row) => JSON.stringify(row)).join("\r\n")}`)],
    ["1.0 for 1", table.replace(",1\n", ",1.0\n")],
  ])("reads %s alike", (_, content) => expect(run(content)).toEqual(run(table)));

  it.each([
    ["2022-06-17,Graz,73,1", "probability"],
    ["2022-06-17,Graz,0.5,2", "1 or 0"],
    ["06/07/2022,Graz,0.5,1", "year first"],
    ["2022-06-17 19:00,Graz,0.5,1", "zone"],
    ["2999-01-01,Graz,0.5,1", "future"],
    ["2022-06-16,Liège,0.5,1", "line 2 has the same target"],
    ["2022-06-17,Graz,0,5,1", "5 cells"],
    ["2022-06-17,Graz,0.5", "3 cells"],
  ])("refuses the row %s at its line", (row, words) => {
    expect(() => run(`${table}${row}\n`)).toThrow(
      expect.objectContaining({
        findings: [expect.objectContaining({ line: 4, message: expect.stringContaining(words) })],
      }),
    );
  });

  it("reads dates with the year last in the order that the user states", () => {
    const dated = (form: string) => table.replace(/2022-06-(\d\d)/g, form);
    expect(run(dated("$1.06.2022"), { dateOrder: "day-first" })).toEqual(run(table));
    expect(run(dated("6/$1/2022 2:00"), { dateOrder: "month-first", zone: "+02:00" })).toEqual(run(table));
    expect(run(dated("$1/06/22"), { dateOrder: "day-first" })).toEqual(run(table));
    expect(run(dated("22/06/$1"), { dateOrder: "year-first" })).toEqual(run(table));
    expect(run(dated("$1-Jun-98"), { dateOrder: "day-first" }).records[0]).toMatchObject({
      declared_at: "1998-06-13T00:00:00Z",
    });
    expect(() => run(dated("$1/06/22"))).toThrow("2 rows");
    expect(() => run(dated("$1/06/2022"), { dateOrder: "month-first" })).toThrow("2 rows");
  });

  it("names a column or a field that is lacking", () => {
    expect(() => run(table, { outcome: "wonn" })).toThrow('did you mean "won"');
    expect(() => run(JSON.stringify(rows), { outcome: "wonn" })).toThrow('did you mean "won"');
    expect(() => run(table, { realizedRisk: undefined })).toThrow("needs the option realizedRisk");
    expect(() => run(table, { probability: undefined })).toThrow("name either");
  });

  it("warns of a confidence that looks like the probability of yes", () => {
    const rows = "day,game,call,p,won\n2022-01-01,a,no,0.2,no\n2022-01-01,b,no,0.1,no\n2022-01-01,c,yes,0.9,yes\n";
    expect(run(rows, plain).warnings).toEqual([expect.stringMatching(/^line 2 and 1 other row: .*probability of yes/)]);
    expect(run(rows.replace("0.2", "0.8").replace("0.1", "0.9"), plain).warnings).toEqual([]);
  });

  it('warns of "3.0" against "3", and reads numbers when there is a tolerance', () => {
    const rows = "day,game,call,p,won\n2022-01-01,a,3,0.6,3.0\n2022-01-02,b,2,0.6,4\n";
    expect(run(rows, plain).warnings).toEqual(['line 2: the outcome "3.0" was read as the predicted "3"']);
    expect(results(rows, plain)).toMatchObject([{ status: "correct" }, { status: "incorrect" }]);
    expect(results(rows, { ...plain, tolerance: 2 })).toMatchObject([{ actual_value: 3 }, { status: "correct" }]);
  });

  it("takes a category's name as the outcome, and no other", () => {
    const three = { probability: { home: "h", draw: "x", away: "a" } };
    const rows = "day,game,h,x,a,won\n2022-01-01,g,0.5,0.3,0.2,draw\n";
    expect(results(rows, three)).toMatchObject([
      { predicted_value: { home: 0.5, draw: 0.3, away: 0.2 }, actual_value: "draw" },
    ]);
    for (const wrong of [rows.replace("draw", "tie"), rows.replace("0.5", "0.9")])
      expect(() => run(wrong, three)).toThrow("1 row");
  });

  it("adds only what the ledger lacks, and refuses a changed forecast or outcome", async () => {
    const folder = scratchFolder();
    const [csv, ledger] = [join(folder, "t.csv"), join(folder, "ledger.jsonl")];
    const add = (content: string) => (writeFileSync(csv, content), importFile(csv, ledger, options));
    expect(await add(table.replace(",0\n", ",\n"))).toMatchObject({
      added: 3,
      open: 1,
    });
    expect([(await add(table)).added, (await add(table)).added]).toEqual([1, 0]);
    for (const changed of [table.replace("0.73", "0.2"), table.replace(",0\n", ",1\n")])
      await expect(add(changed)).rejects.toThrow("nothing was written");
    // The row that was open has no expiry.
    expect(readFileSync(ledger, "utf8").replace("9999-12-31", "2022-06-16")).toBe(
      run(table)
        .records.map((record) => `${JSON.stringify(record)}\n`)
        .join(""),
    );
  });
});

describe("forecasts as people keep them", () => {
  const faultOf = (content: string, more = {}) => {
    try {
      return run(content, more);
    } catch (error: any) {
      return error.findings[0].message;
    }
  };

  it("counts void and open questions as neither hits nor misses", () => {
    const more = `${table}2022-06-10,Graz,0.9,0.5\n2022-06-11,Linz,0.9,AMBIGUOUS\n2022-06-12,Wels,0.9,\n`;
    expect(faultOf(more)).toContain("void");
    const { records, ...summary } = run(more, { void: ["0.50", "ambiguous"] });
    expect(summary).toEqual({ rows: 5, void: 2, open: 1, warnings: [] });
    expect(audit(records, { order: {} }).findings).toEqual([]);
    const [report, without] = [reputationOf(records), reputationOf(run(table).records)];
    expect(report.counts).toMatchObject({ graded: 2, ungraded: 0, unverified: 0, void: 2, open: 1 });
    expect([report.figures[0], report.accuracy]).toEqual([{ ...without.figures[0], leftOut: 3 }, without.accuracy]);
  });

  it("keeps the other questions open when one of them gets its outcome", async () => {
    const folder = scratchFolder({ first: table.replace(/,\d\n/g, ",\n"), second: table.replace(",0\n", ",\n") });
    for (const name of ["first", "second"]) await importFile(join(folder, name), join(folder, "ledger"), options);
    const records = readFileSync(join(folder, "ledger"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(reputationOf(records).counts).toMatchObject({ graded: 1, open: 1, unverified: 0 });
  });

  it("takes several forecasts of one target, unless their dates are equal or their outcomes differ", () => {
    const race = "day,game,p,won\n2022-01-01,Ohio,0.6,1\n2022-01-02,Ohio,0.7,1\n";
    const byGame = { target: ["game"] };
    expect(reputationOf(run(race, byGame).records).accuracy).toMatchObject({ count: 2, clusters: 1 });
    expect(reputationOf(run(race, { event: ["game"] }).records).accuracy).toMatchObject({ count: 2, clusters: 1 });
    expect(faultOf(race.replace("01-02", "01-01"), byGame)).toContain("the same date");
    expect(faultOf(race.replace("0.7,1", "0.7,0"), byGame)).toContain("another outcome");
  });

  it("takes the margin off decimal odds, and the outcome from two scores", () => {
    const games =
      "day,game,h,x,a,hg,ag\n2022-01-01,a,1.8,3.6,3.6,2,1\n2022-01-02,b,1.8,3.6,3.6,0,0\n2022-01-03,c,1.8,3.6,3.6,0,3\n";
    const columns = { probability: undefined, outcome: undefined, scores: ["hg", "ag"] };
    const predicted_value = { home: 0.5, draw: 0.25, away: 0.25 };
    for (const odds of [
      { home: "h", draw: "x", away: "a" },
      { home: "h", away: "a", draw: "x" },
    ]) {
      expect(results(games, { ...columns, odds })).toMatchObject(
        ["home", "draw", "away"].map((actual_value) => ({ predicted_value, actual_value })),
      );
    }
    const twoWay = { ...columns, odds: { yes: "h", no: "a" } };
    expect(faultOf(games, twoWay)).toContain("hg and ag are equal");
    expect(results(games, { ...twoWay, void: ["tie"] })).toMatchObject(
      [true, null, false].map((actual_value) => ({ predicted_value: expect.closeTo(2 / 3, 12), actual_value })),
    );
    expect(faultOf(games.replace("1.8", "0.55"), twoWay)).toContain("decimal odds");
  });

  it("does not read 1.010 as 1.01 where commas are decimal marks", () => {
    const numbers = "day;game;call;p;won\n2022-01-01;a;1.010;0,9;1000\n";
    expect(faultOf(numbers, { ...plain, tolerance: 20 })).toMatch(/"1\.010" is ambiguous/);
  });
});

describe("a table of JSON Lines", () => {
  const lines = rows.map((row) => JSON.stringify(row));

  it("may end its lines in CR", () => {
    expect(run(`${lines.join("\r")}\r`)).toEqual(run(table));
  });

  it("is refused if a row gives a key twice", () => {
    const [first = "", ...rest] = lines;
    const doubled = first.replace(/^\{("\w+"):/, "{$1:0,$1:");
    expect(() => run([...rest, doubled].join("\n"))).toThrow(
      expect.objectContaining({
        findings: [expect.objectContaining({ rule: "core/duplicate-key", line: lines.length })],
      }),
    );
  });

  it.each(["```json", "// exported on Monday"])("is not taken for CSV if it starts with %s", (first) => {
    expect(() => run([first, ...lines].join("\n"), { file: "games.jsonl" })).toThrow("games.jsonl is not a JSON array");
  });
});
