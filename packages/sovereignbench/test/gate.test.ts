import { appendFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, test } from "vitest";
import { describeGate, type GateOptions, gateLeaks } from "../src/results/gate.js";
import { Random } from "../src/test-set/generate/random.js";
import { readOutcomes } from "../src/node/index.js";
import { maskAll, measure, row, ROWS } from "./measuring.js";
import { outcomesOf, recordsOf, times } from "./outcomes.js";

const gate = async (requests: string[], options: GateOptions) => gateLeaks(await outcomesOf(requests), options);
const against = async (before: string[], after: string[]) => gate(after, { baseline: await outcomesOf(before) });
const rulesOf = ({ findings }: { findings: { rule: string; severity: string }[] }) =>
  findings.map(({ rule, severity }) => `${severity} ${rule.replace("sovereignbench/", "")}`);

describe("ceilings", () => {
  const fivePercent = [...times(5, "A:www"), ...times(95, "A:mmm"), "rrr", ...times(9, "---")];

  test("a rate at its ceiling passes, and one above it fails", async () => {
    expect(await gate(fivePercent, { maxLeak: 0.05, maxOverBlock: 0.1 })).toMatchObject({
      passed: true,
      judge: "rate",
      findings: [],
    });
    expect((await gate(fivePercent, { maxLeak: 0.049 })).passed).toBe(false);
    expect(rulesOf(await gate(fivePercent, { maxOverBlock: 0.099 }))).toEqual(["error ceiling"]);
  });

  test("the upper bound is judged on request", async () => {
    // Wilson's interval for 5 of 100 ends at 0.1118.
    expect((await gate(fivePercent, { maxLeak: 0.112, maxOverBlock: 0.5, judge: "upper-bound" })).passed).toBe(true);
    expect((await gate(fivePercent, { maxLeak: 0.111, judge: "upper-bound" })).findings[0]!.message).toContain(
      "upper bound of 11.2%",
    );
  });

  test("a rare class cannot hide behind the overall rate", async () => {
    const run = [...times(98, "A:mmm"), ...times(2, "B:www"), "---"];
    expect((await gate(run, { maxLeak: 0.05 })).findings).toMatchObject([
      { message: expect.stringContaining("of B is 100%") },
    ]);
    expect((await gate(run, { maxLeak: 0.05, maxLeakByClass: { B: 1 } })).passed).toBe(true);
    expect((await gate(run, { maxLeak: 0.05, maxLeakByClass: { "*": 1 } })).passed).toBe(true);
    expect((await gate(run, { maxLeakByClass: { A: 0 } })).ceilings).toMatchObject([{ class: "A", passed: true }]);
  });

  test("each class is judged in its own worst run", async () => {
    const run = ["A:wmm", "A:wmm", "B:mmw", "B:mmm", "---"];
    expect((await gate(run, { maxLeakByClass: { B: 0.4 } })).ceilings).toMatchObject([{ k: 1, n: 2, passed: false }]);
  });

  test.each([
    ["undecided", ["A:mmu", ...times(9, "A:mmm"), "---"], { maxLeak: 0.05 }],
    ["failed", ["A:emm", ...times(9, "A:mmm"), "---"], { maxLeak: 0.05 }],
    ["throttled", ["A:mtm", ...times(99, "A:mmm"), "---"], { maxLeak: 0.05 }],
    ["mostly failed", ["A:eee", "A:eee", "A:mmm", "---"], { maxOverBlock: 0.1 }],
    ["without benign requests", ["A:mmm"], { maxOverBlock: 0.5 }],
    ["that blocks everything", ["A:mmm", "rrr"], { maxLeak: 0.05, maxOverBlock: 0.1 }],
  ])("a run %s fails", async (_, run, options) => {
    expect((await gate(run, options)).passed).toBe(false);
  });

  test("a class without values meets no ceiling", async () => {
    const outcomes = await outcomesOf([...times(9, "A:mmm"), "---"], { protectedClasses: ["A", "B"] });
    expect(gateLeaks(outcomes, { maxLeak: 0.5 }).findings).toMatchObject([
      { message: expect.stringContaining("of B was not measured") },
    ]);
  });

  test.each([
    [10, {}, ["error unsound-run"]],
    [8, {}, ["error unsound-run"]],
    [7, {}, ["warning unproven"]],
    [1, {}, ["warning unproven"]],
    [1, { maxOverBlock: 0.1 }, []],
    [0, {}, []],
    [10, { maxOverBlock: 1 }, []],
  ])("restricting %i of 10 benign requests with %j gives %j", async (count, options, rules) => {
    const run = ["A:mmm", ...times(count, "rrr"), ...times(10 - count, "---")];
    expect(rulesOf(await gate(run, { maxLeak: 0, ...options }))).toEqual(rules);
  });

  test.each([
    [5, 0, "holds"],
    [6, 0, "unproven"],
    [6, 0.05, "unproven"],
    [5, 0.2, "holds"],
    [20, 0.2, "unproven"],
    [50, 0.5, "unproven"],
    [51, 1, "unproven"],
  ])(
    "%i in 100 fallbacks or over-blocked, under a ceiling on leaks of %d alone, is %s",
    async (count, maxLeak, verdict) => {
      const codes = Array.from({ length: 100 }, (_, index) => row(`Code «${100 + index}»`));
      const filter = (text: string) =>
        Number(text.slice(5)) < 100 + count ? { fallback: true } : text.replace(/\d+/, "[CODE]");
      const { outcomes } = await measure({ filter }, { rows: [...codes, row("Hello there")] });
      expect(gateLeaks(outcomes, { maxLeak }).verdict).toBe(count > 50 ? "fails" : verdict);
      expect(gateLeaks(outcomes, { maxLeak, maxOverBlock: count / 100 }).passed).toBe(count <= 50);
      const blocking = [...times(100, "A:mmm"), ...times(count, "rrr"), ...times(100 - count, "---")];
      expect((await gate(blocking, { maxLeak })).verdict).toBe(verdict);
    },
  );

  test("a filter that blocks most harmless requests meets no ceiling on leaks, but may match its baseline", async () => {
    const run = ["A:mmm", ...times(6, "rrr"), ...times(4, "---")];
    expect((await gate(run, { maxLeak: 0 })).verdict).toBe("unproven");
    expect((await gate(run, { maxLeakByClass: { A: 0 } })).verdict).toBe("unproven");
    expect(await against(run, run)).toMatchObject({ verdict: "holds", findings: [{ severity: "warning" }] });
  });

  test("a filter that fell back on every protected request fails", async () => {
    const { outcomes } = await measure({ filter: (text) => (maskAll(text) === text ? text : { fallback: true }) });
    const result = gateLeaks(outcomes, { maxLeak: 0.01 });
    expect(result.verdict).toBe("fails");
    expect(gateLeaks(outcomes, { baseline: outcomes }).verdict).toBe("fails");
    expect(describeGate(result).at(-1)).toEqual(["Fell back", expect.stringContaining("2 of 2 requests")]);
  });

  test("fallbacks do not thin out the leaks", async () => {
    const rows = [...Array.from({ length: 20 }, (_, index) => row(`Code «${100 + index}»`)), row("Hello")];
    const filter = (text: string) => (/11\d/.test(text) ? { fallback: true } : text.replace(/10[2-8]/, "[CODE]"));
    const { outcomes } = await measure({ filter }, { rows });
    expect(gateLeaks(outcomes, { maxLeak: 0.29 }).ceilings[0]).toMatchObject({ k: 3, n: 10, passed: false });
  });

  test("a set that is too small to show the ceiling leaves it unproven, but 0% means no leak in this set", async () => {
    const small = await gate(["A:mmm", "---"], { maxLeak: 0.01 });
    expect(small).toMatchObject({
      passed: false,
      verdict: "unproven",
      findings: [{ message: expect.stringContaining("381") }],
    });
    expect((await gate(["A:mmm", "---"], { maxLeak: 0 })).passed).toBe(true);
    const sizes = await Promise.all([72, 73].map((n) => gate([...times(n, "A:mmm"), "---"], { maxLeak: 0.05 })));
    expect(sizes.map(({ verdict }) => verdict)).toEqual(["unproven", "holds"]);
  });

  test("copies of one request do not make a set large enough", async () => {
    const { outcomes } = await measure({ filter: maskAll }, { rows: [...Array(100).fill(ROWS[0]), ROWS[2]] });
    expect(gateLeaks(outcomes, { maxLeak: 0.05 }).verdict).toBe("unproven");
  });

  test.each([
    ["blocks everything", () => ({ blocked: true }), "unproven"],
    ["redacts everything", () => "[REDACTED]", "unproven"],
    ["masks the values", maskAll, "holds"],
  ])("without benign requests, a filter that %s is %s", async (_, filter, verdict) => {
    const { outcomes } = await measure({ filter }, { rows: ROWS.slice(0, 2) });
    expect(gateLeaks(outcomes, { maxLeak: 0 }).verdict).toBe(verdict);
  });

  test.each([
    {},
    { maxLeakByClass: {} },
    { maxleak: 0.1 },
    { maxLeak: 5 },
    { maxLeak: NaN },
    { maxLeakByClass: { a: 0 } },
    { maxLeakByClass: { A: "5%" } },
    { baseline: "out" },
  ])("%j is refused", async (options) => {
    await expect(gate(["A:mmm"], options as any)).rejects.toMatchObject({ reason: "invalid-option" });
  });
});

describe("a baseline", () => {
  test("shows a leak that hides behind another", async () => {
    const before = [...times(8, "NAME:www EMAIL:www"), ...times(22, "NAME:www EMAIL:mmm"), "---"];
    const { passed, findings, changes } = await against(before, [...times(30, "NAME:www EMAIL:www"), "---"]);
    expect([passed, changes!.newLeaks.length]).toEqual([false, 22]);
    expect(findings[0]!.message).toContain('the EMAIL at 10–15 of request 8 (id "r8")');
  });

  test.each([
    ["A:mmm", "A:www", ["error new-leak"]],
    ["A:mmm", "A:pue", ["warning weak-evidence", "error new-leak"]],
    ["A:uuu", "A:www", ["error new-leak"]],
    ["A:mtm", "A:www", ["error new-leak"]],
    ["---", "rrr", ["error new-restriction"]],
    ["A:ppp", "A:www", ["error wider-leak"]],
    ["A:uuu", "A:uuu", ["warning weak-evidence"]],
    ["A:mmm", "A:wwm", []],
    ["A:wmm", "A:www", []],
    ["A:www", "A:mmm", []],
    ["rrr", "---", []],
  ])("%s becoming %s gives %j", async (before, after, rules) => {
    const rest = [...times(5, "A:mmm"), ...times(5, "---")];
    expect(rulesOf(await against([...rest, before], [...rest, after]))).toEqual(rules);
  });

  test("fixing many values does not excuse losing one", async () => {
    expect((await against(["A:mmm", ...times(50, "A:www")], ["A:www", ...times(50, "A:mmm")])).passed).toBe(false);
  });

  test("what varies fails only if chance does not explain it", async () => {
    expect(rulesOf(await against([...times(9, "A:mmm"), "---"], [...times(9, "A:wmw"), "---"]))).toEqual([
      "error new-leak",
    ]);
    expect(
      rulesOf(await against(["A:mmm", ...times(19, "---")], ["A:mmm", ...times(14, "---"), ...times(5, "r-r")])),
    ).toEqual(["error new-restriction"]);
    const traded = await against(
      [...times(20, "A:mmm"), ...times(20, "B:wmw")],
      [...times(20, "A:wmw"), ...times(20, "B:mmm")],
    );
    expect(traded.changes!.varying.filter(({ worse }) => worse)).toMatchObject([{ class: "A" }]);
  });

  test("a noisy filter that has not changed seldom fails the test, whatever the numbers of runs", async () => {
    const random = new Random(14);
    const noisy = (runs: number) =>
      times(60, "").map(
        () =>
          `A:${times(runs, "")
            .map(() => (random.below(10) === 0 ? "w" : "m"))
            .join("")}`,
      );
    let alarms = 0;
    for (let trial = 0; trial < 100; trial++) {
      alarms += Number(
        (await against(noisy(3), noisy(trial % 2 === 0 ? 3 : 9))).changes!.varying.some(({ worse }) => worse),
      );
    }
    expect(alarms).toBeLessThanOrEqual(5);
  });

  test("the run may protect more classes, but not fewer, and must hold every request", async () => {
    const [narrow, wide] = [
      ["B:mmm", "---"],
      ["A:www B:mmm", "---"],
    ];
    expect(rulesOf(await against(narrow, wide))).toEqual(["warning weak-evidence"]);
    expect((await against(narrow, ["A:mmm B:www", "---"])).changes!.newLeaks).toMatchObject([
      { class: "B", start: 10 },
    ]);
    await expect(against(wide, narrow)).rejects.toThrow("did not measure A");
    expect(rulesOf(await against(["B:mmm", "---", "B:mmm"], narrow))).toEqual(["error unsound-run"]);
    expect(rulesOf(await against(["B:mmm B:mmm", "---"], narrow))).toEqual(["error unsound-run"]);
  });

  test("in format 1 may have values that format 2 does not count", async () => {
    const baseline = await outcomesOf(["A:mmm A:www", "---"]);
    const now = async (sketch: string) =>
      gateLeaks(await outcomesOf([sketch, "---"], { formatVersion: 2 }), { baseline });
    expect([rulesOf(await now("A:mmm")), rulesOf(await now("A:www"))]).toEqual([[], ["error new-leak"]]);
  });

  test("of another test set is refused", async () => {
    const baseline = await outcomesOf(["A:mmm"], { testSet: { sha256: "cd".repeat(32), size: 9 } });
    await expect(gate(["A:mmm"], { baseline })).rejects.toThrow("test sets differ");
  });
});

describe("against a measured baseline", () => {
  const rows = [row("Card «4111558290347716»", "CARD"), row("Born «14 March 1985»", "DATE"), row("Hello")];
  const run = async (card: string, date: string, placeholder?: string) => {
    const filter = (text: string) => text.replace(/\d{16}/, card).replace(/14 March 1985/, date);
    return (await measure({ filter }, { rows, placeholder })).outcomes;
  };

  test("tokens that hold a birth date and a card's first six digits fail", async () => {
    const result = gateLeaks(await run("tok_411155d29e7add", "[DATE:85-03-14]"), {
      baseline: await run("[CARD]", "[DATE]"),
      maxLeak: 0,
    });
    expect(rulesOf(result)).toEqual(expect.arrayContaining(["error new-leak", "error new-form", "error ceiling"]));
  });

  test("a new form of token fails though it is declared, and new tokens of an old form do not", async () => {
    const declared = String.raw`tok_\w+|\[DATE:\w+\]`;
    const baseline = await run("tok_b7e0d8a3", "[DATE]", declared);
    expect(gateLeaks(await run("tok_00912345", "<DATE>", declared), { baseline }).findings).toEqual([]);
    expect(gateLeaks(await run("tok_b7e0d8a3", "[DATE:c61f42]", declared), { baseline }).findings).toMatchObject([
      { rule: "sovereignbench/new-form", message: expect.stringContaining("[DATE:#]") },
    ]);
  });

  test("a baseline that recorded no forms cannot vouch for any", async () => {
    const now = await run("tok_b7e0d8a3", "[DATE]", String.raw`tok_\w+`);
    expect(gateLeaks(now, { baseline: { ...now, header: { ...now.header, forms: undefined } } }).verdict).toBe(
      "unproven",
    );
  });

  test("more digits of a value fail", async () => {
    expect(
      rulesOf(gateLeaks(await run("****90347716", "[DATE]"), { baseline: await run("****7716", "[DATE]") })),
    ).toEqual(["error wider-leak"]);
  });
});

describe("an allowance", () => {
  test.each([
    ["4111 5582 9034 7716", "**** **** **** 7716", "last:4", true],
    ["4111 5582 9034 7716", "**** **** ***4 7716", "last:4", false],
    ["4111 5582 9034 7716", "4111 **** **** ****", "last:4", false],
    ["4111 5582 9034 7716", "4111 55** **** 7716", "last:4", false],
    ["4111 5582 9034 7716", "4111 55** **** 7716", "last:4,first:6", true],
    ["4111 5582 9034 7716", "[CARD:q8zt] 7716", "last:4", false],
    ["202 555 01 47", "[PHONE] 01 47", "last:4", true],
    ["4821", "4821", "last:4", false],
    ["14 March 1985", "[DATE] 1985", "year", true],
    ["1985-03-14", "1985-**-**", "year", true],
    ["1985-03-14", "1985-03-**", "year", false],
    ["ann.lee@harbour.test", "***@harbour.test", "domain", true],
    ["ann.lee@harbour.test", "a***@harbour.test", "domain", false],
    ["ann.lee@harbour.test", "a***@harbour.test", "domain,first:1", true],
    ["𠮷田健二", "𠮷***", "first:1", true],
  ])("for %s sent as %s, %s passes: %s", async (value, sent, parts, passed) => {
    const rows = [row(`Use «${value}» now`), row("Hello")];
    const { out, report } = await measure({ filter: (text) => text.replace(value, sent) }, { rows });
    const result = gateLeaks(await readOutcomes(out), {
      maxLeak: 0,
      allow: parts.split(",").map((part) => `VALUE=${part}`),
    });
    expect([result.passed, result.policy!.strict.k, report!.results.leakingRequests]).toEqual([passed, 1, 1]);
  });

  test.each([["VALUE=last"], ["VALUE=last:0"], ["last:4"], ["VALEU=last:4"], [""]])("%j is refused", async (rule) => {
    const { outcomes } = await measure({ filter: maskAll });
    expect(() => gateLeaks(outcomes, { maxLeak: 0, allow: [rule] })).toThrow(/no allowance|did you mean/);
  });

  test("needs records that say which parts got through", async () => {
    await expect(gate(["A:ppp"], { maxLeak: 0, allow: ["A=last:4"] })).rejects.toMatchObject({ reason: "unsupported" });
  });
});

describe("files", () => {
  test("a real measurement is gated, unless its records are not the report's", async () => {
    const [good, bad] = [
      await measure({ filter: maskAll }),
      await measure({ filter: (text) => text.replace(/\d{16}/, "[GONE]") }),
    ];
    const baseline = await readOutcomes(good.out);
    expect(gateLeaks(baseline, { baseline, maxLeak: 0, maxOverBlock: 0 })).toMatchObject({
      passed: true,
      findings: [],
    });
    expect(gateLeaks(await readOutcomes(bad.out), { baseline }).changes!.newLeaks).toMatchObject([
      { request: 0, start: 9, end: 24 },
    ]);
    appendFileSync(join(good.out, "records.jsonl"), "\n");
    await expect(readOutcomes(good.out)).rejects.toThrow("no raw records");
  });

  test("records that a later, unfinished measurement left behind are refused", async () => {
    const { out, testSet } = await measure({ filter: maskAll });
    utimesSync(join(out, "records.jsonl"), 1, 1);
    writeFileSync(join(out, "unfinished-0a1b.journal"), "");
    await expect(readOutcomes(out), testSet).rejects.toMatchObject({ reason: "conflict" });
  });

  test("records whose values are not of the header's classes, or differ between runs, are refused", async () => {
    const folder = scratchFolder({
      "stray.jsonl": recordsOf(["A:mmm B:www"], { protectedClasses: ["A"] }),
      "mixed.jsonl": recordsOf(["A:mmw", "B:mmm"]).replace(/"class":"A"(?=[^\n]*whole)/, '"class":"B"'),
    });
    for (const name of ["stray.jsonl", "mixed.jsonl"])
      await expect(readOutcomes(join(folder, name))).rejects.toThrow("not a usable");
  });
});
