// Sellers who use only Crossfoot's own functions, and a buyer with a key, an authority and questions of their own.
import { describe, expect, it } from "vitest";
import { declare } from "../src/declare.js";
import { importForecasts } from "../src/import.js";
import { checkpointOf, generateKeys } from "../src/log/index.js";
import {
  compareAgents,
  comparisonText,
  readQuestions,
  reputationOf,
  reputationPage,
  reputationText,
  summarize,
} from "../src/reputation.js";
import { settle } from "../src/settle.js";
import { compareEvidence, scoreEvidence } from "../src/verify.js";
import { createAuthority } from "./authority.js";
import { type Folder, toFiles, verifyFolder } from "./folders.js";
import { declaration, LABELS, lines, outcome, sure } from "./games.js";
import { NOW } from "./generate.js";

const authority = createAuthority();
const { privateKey, publicKey } = generateKeys("example.com/seller");
/** The authority stamps with the real clock, which lies between these. */
const [PAST, FUTURE] = ["2026-01-02", "2098-01-01"];
const GAMES = Array.from({ length: 100 }, (_, index) => index);
const won = (game: number) => game % 2 === 0;
/** Says `p` for the winner in nine games of ten, and for the loser in the tenth. */
const knowing = (p: number) => (game: number) => (won(game) === game % 10 > 0 ? p : 1 - p);

function questionsOf({
  closes = FUTURE,
  baseline = (() => "") as (game: number) => number | string,
  result = (game: number): unknown => won(game),
} = {}) {
  return [
    "target,closes,outcome,baseline",
    ...GAMES.map((game) => `night ${game},${closes},${String(result(game))},${baseline(game)}`),
  ].join("\n");
}

const call = (id: number, intent: object, more = {}, seal = false) =>
  declare(declaration(id, intent, more), { now: NOW, seal });
const calls = (say: (game: number) => number, games = GAMES) =>
  games.map((game) => call(game, { predicted_value: say(game) }).contract);
const settled = (contracts: unknown[], result: (game: number) => unknown = won, games = GAMES, now = NOW) => [
  ...contracts,
  ...settle(
    contracts,
    games.map((game) => outcome(game, result(game), { execution_time_ms: 0 })),
    { now },
  ).map(({ verification }) => verification),
];

/** The ledger, with a stamp of its first `stamped` records. */
function publish(records: unknown[], stamped = records.length): Folder {
  const checkpoint = checkpointOf(lines(records.slice(0, stamped)), { privateKey });
  return {
    "ledger.jsonl": lines(records),
    "l.checkpoint": checkpoint,
    "l.checkpoint.tsr": authority.stamp(checkpoint),
  };
}

const credentials = { "seller.pub": publicKey, "root.pem": authority.root };

async function buy(folder: Folder, questions?: string) {
  const { bundles, findings } = await verifyFolder(folder, { ...credentials, "questions.csv": questions });
  return { ...bundles[0]!, rules: findings.map(({ rule }) => rule) };
}

const score = (records: unknown[], questions = questionsOf()) =>
  reputationOf(records, { now: NOW, questions: readQuestions(questions) });

describe("an honest seller", () => {
  const folder = publish(settled(calls(knowing(0.9))), 100);

  it("is verified and good, in the terminal, the report and the page alike", async () => {
    const options = { now: NOW, questions: readQuestions(questionsOf()), trusted: toFiles(credentials) };
    const report = await scoreEvidence(toFiles(folder), options);
    // The Brier score is 0.9 × 0.01 + 0.1 × 0.81, and the base rate's is 0.25.
    expect(report).toMatchObject({
      counts: { committed: 100 },
      coverage: { share: 1 },
      accuracy: { skill: expect.closeTo(0.64) },
    });
    const published = { ...folder, "page.html": reputationPage(report), "report.json": JSON.stringify(report) };
    const bought = await buy(published, questionsOf());
    expect(bought).toMatchObject({ verdict: "verified", rules: [], summary: summarize(report) });
    expect(bought.checked).toEqual(
      expect.arrayContaining([expect.stringContaining("HTML report"), "every figure in report.json"]),
    );
    for (const shown of [reputationText(report), reputationPage(report)])
      expect(shown).toContain("Yes. It beats the base rate");
  });

  it("need not settle, and may seal", async () => {
    const { contract, opening } = call(0, { predicted_value: 0.9 }, {}, true);
    const sealed = [contract, ...calls(knowing(0.9), GAMES.slice(1))];
    const opened = settle(sealed, [outcome(0, true, opening)], { now: NOW })[0]!.verification;
    expect(await buy(publish([...sealed, opened], 100), questionsOf())).toMatchObject({
      verdict: "verified",
      summary: { verdict: "holds" },
    });
    expect(score(sealed).counts).toMatchObject({ graded: 99, ungraded: 1 });
  });
});

describe("a seller who", () => {
  it("declares calls on games that were already played is not verified, and none counts as committed", async () => {
    const records = settled(calls((game) => Number(won(game))));
    for (const questions of [questionsOf({ closes: PAST }), undefined])
      expect(await buy(publish(records), questions)).toMatchObject({
        verdict: "consistent",
        summary: { verdict: "unproven" },
      });
    expect((await buy(publish(records), questionsOf({ closes: PAST }))).lacking).toEqual([
      expect.stringContaining("100 scored calls"),
    ]);
    expect(reputationOf(records, { now: NOW }).counts.committed).toBe(0);
    expect(() => score(records, questionsOf({ closes: "2025-12-31" }))).toThrow("came after they closed");
  });

  it("settles the misses first and scores from a second later is shown beside the whole ledger", async () => {
    const [misses, hits] = [GAMES.filter(won), GAMES.filter((game) => !won(game))];
    const varied = (game: number) => game % 4 < 2;
    const contracts = calls((game) => (varied(game) === won(game) ? 0.1 : 0.9));
    const records = settled(settled(contracts, varied, misses), varied, hits, NOW + 1000);
    const report = reputationOf(records, { now: NOW + 2000, from: NOW + 1000, tokenCost: 1 });
    // Half score 0.01 and half 0.81, against 0.25.
    expect([report.figures[0]!.value, report.whole!.reputation]).toEqual([0.5857, 0.4333]);
    const bought = await buy(
      { ...publish(records), "reputation.json": JSON.stringify(report.record) },
      questionsOf({ result: varied }),
    );
    expect(bought.summary).toMatchObject({ verdict: "fails", headline: expect.stringContaining("64.0% more error") });
    expect(bought.caveats).toContainEqual(expect.stringContaining("The whole ledger gives 0.4333"));
  });

  it("predicts that the sun rises in the east and not in the west is not verified", async () => {
    const sunrises = GAMES.map(
      (day) => call(day, { predicted_value: Number(won(day)), target: `sunrise ${day}` }).contract,
    );
    for (const questions of [questionsOf(), undefined])
      expect(await buy(publish(settled(sunrises)), questions)).toMatchObject({
        verdict: "consistent",
        summary: { verdict: "unproven" },
      });
  });

  it("repeats two games fifty times each has two calls, and no interval", async () => {
    const repeats = GAMES.map(
      (id) => call(id, { predicted_value: won(id) ? 0.95 : 0.05, target: `night ${id % 2}` }).contract,
    );
    const { accuracy, calibration } = reputationOf(settled(repeats), { now: NOW });
    expect([accuracy!.clusters, accuracy!.skillInterval]).toEqual([2, undefined]);
    // Wilson's lower bound for 1 of 1.
    expect(calibration!.bins[1]!.interval[0]).toBeCloseTo(0.2065, 4);
    expect(score(repeats)).toMatchObject({ counts: { graded: 2, superseded: 98 }, coverage: { share: 0.02 } });
    expect((await buy(publish(repeats), questionsOf())).summary!.verdict).not.toBe("holds");
  });

  it("copies the market and adds noise is worse than the market", async () => {
    const market = knowing(0.9);
    const records = calls((game) => market(game) + (game % 4 < 2 ? 0.09 : -0.3) * Math.sign(market(game) - 0.5));
    expect(score(records).accuracy!.skill).toBeGreaterThan(0.4);
    expect(score(records, questionsOf({ baseline: market })).accuracy!.skill).toBeLessThan(-0.4);
    expect((await buy(publish(records), questionsOf({ baseline: market }))).summary!.verdict).toBe("fails");
  });

  it("beats the base rate and not the market is drawn against the market", () => {
    const page = reputationPage(score(calls(knowing(0.7)), questionsOf({ baseline: knowing(0.9) })));
    expect(page).toContain("better than the baseline in 0 of the 10 periods");
  });

  it("states false outcomes fails, and nothing of it is shown", async () => {
    const records = settled(calls(knowing(0.9)), (game) => knowing(0.9)(game) > 0.5);
    const bought = await buy(publish(records), questionsOf());
    expect(bought).toMatchObject({ verdict: "failed", summary: undefined, charts: undefined });
    expect(bought.rules).toEqual(Array(10).fill("aap/contradicted-outcome"));
    expect(() => score(records)).toThrow("10 errors");
  });

  it("skips the hard questions, or never unseals or voids the misses, gains nothing", () => {
    const isHit = (game: number) => game % 10 > 0;
    for (const questions of [questionsOf(), questionsOf({ baseline: knowing(0.8) })]) {
      const [whole, choosy] = [GAMES, GAMES.filter(isHit)].map((games) => score(calls(knowing(0.9), games), questions));
      expect(choosy!.coverage).toMatchObject({ questions: 100, answered: 90 });
      expect(choosy!.accuracy!.skill).toBeLessThan(whole!.accuracy!.skill!);
      expect(choosy!.figures[0]!.value).toBeLessThan(whole!.figures[0]!.value!);
      const voided = settled(calls(knowing(0.9)), (game) => (isHit(game) ? won(game) : null));
      expect(score(voided, questions).accuracy).toEqual(whole!.accuracy);
    }
  });

  it("adds a backdated call after the stamp is not verified, and one that is not the last changes nothing", async () => {
    const better = (now: number) =>
      declare(declaration(500, { predicted_value: 1, target: "night 0" }), { now }).contract;
    expect((await buy(publish([...calls(knowing(0.9)), better(NOW + 1)], 100), questionsOf())).verdict).toBe(
      "consistent",
    );
    expect(score([...calls(knowing(0.9)), better(NOW - 1)]).accuracy).toEqual(score(calls(knowing(0.9))).accuracy);
  });

  it("rounds the baseline's 99% up to 100% is not called skilled before an upset was due", async () => {
    // If the baseline is right, all hundred come true 37% of the time.
    const bought = await buy(publish(calls(() => 1)), questionsOf({ baseline: () => 0.99, result: () => true }));
    expect(bought).toMatchObject({
      verdict: "verified",
      summary: { verdict: "unproven", reason: expect.stringContaining("few upsets") },
    });
    const unlikely = await buy(publish(calls(() => 1)), questionsOf({ baseline: () => 0.9, result: () => true }));
    expect(unlikely.summary?.verdict).toBe("holds");
    const rival = GAMES.map(
      (game) => call(100 + game, { predicted_value: 0.99, target: `night ${game}` }, { agent_id: "rival" }).contract,
    );
    const questions = readQuestions(questionsOf({ result: () => true }));
    expect(compareAgents([...calls(() => 1), ...rival], { questions }).verdict).toBe("no-clear-difference");
  });

  it("knows only which two teams play is not called skilled", async () => {
    const teams = Array.from({ length: 20 }, (_, team) => `team ${team}`);
    const predict = (game: number) =>
      Object.fromEntries(teams.map((name, team) => [name, team >> 1 === (game % 20) >> 1 ? 0.41 : 0.01]));
    const records = GAMES.map((game) => call(game, { predicted_value: predict(game) }).contract);
    const bought = await buy(publish(records), questionsOf({ result: (game) => teams[game % 20] }));
    expect(bought.summary).toMatchObject({ verdict: "unproven", next: "Give the questions a baseline." });
  });

  it("gives each repeat of a game an event of its own still has two clusters", () => {
    const records = GAMES.map(
      (id) => call(id, { predicted_value: 0.9, target: `night ${id % 2}`, event: `event ${id}` }).contract,
    );
    expect(reputationOf(settled(records), { now: NOW }).accuracy?.clusters).toBe(2);
  });

  it("leads a comparison with calls that were stamped too late is not called better", async () => {
    const coin = GAMES.map(
      (game) => call(100 + game, { predicted_value: 0.5, target: `night ${game}` }, { agent_id: "coin" }).contract,
    );
    const files = toFiles(publish([...calls(knowing(0.9)), ...coin]));
    const compare = (closes: string) =>
      compareEvidence(files, { questions: readQuestions(questionsOf({ closes })), trusted: toFiles(credentials) });
    expect(await compare(FUTURE)).toMatchObject({ verdict: "differ", better: expect.any(String) });
    const late = await compare(PAST);
    expect([late.verdict, late.better]).toEqual(["unproven", undefined]);
  });

  it("leads a comparison gets a plain yes only with trusted stamps", async () => {
    const coin = GAMES.map(
      (game) => call(100 + game, { predicted_value: 0.5, target: `night ${game}` }, { agent_id: "coin" }).contract,
    );
    const [records, questions] = [[...calls(knowing(0.9)), ...coin], readQuestions(questionsOf())];
    const stamped = await compareEvidence(toFiles(publish(records)), { questions, trusted: toFiles(credentials) });
    expect(stamped.proved).toBe(true);
    expect(comparisonText(stamped)).toMatch(/^frost-watch is better/);
    const unstamped = compareAgents(records, { questions });
    expect(unstamped).toMatchObject({ verdict: "differ", better: "frost-watch", proved: false, pairs: stamped.pairs });
    expect(comparisonText(unstamped)).toMatch(/^Unproven: .*\nNext: .*time authority/s);
  });

  it("writes bad calls in a rival's name cannot be compared with it", async () => {
    const rival = (first: number, say: (game: number) => number) =>
      GAMES.map((game) => {
        const intent = { predicted_value: say(game), target: `night ${game}` };
        return call(first + game, intent, { agent_id: "rival" }).contract;
      });
    const compare = (own: unknown[]) =>
      compareEvidence(toFiles({ ...publish(own), "rival.jsonl": lines(rival(100, knowing(0.9))) }), {
        questions: readQuestions(questionsOf()),
        trusted: toFiles(credentials),
      });
    expect((await compare(calls(() => 0.5))).agents).toHaveLength(2);
    await expect(compare([...calls(() => 0.5), ...rival(200, () => 1)])).rejects.toThrow('hold calls of "rival"');
  });

  it("answers a yes/no with a number and a wide tolerance gets the worst score", () => {
    const wide = GAMES.map((game) => call(game, { predicted_value: 0.5, tolerance: 1 }, sure(1)).contract);
    expect(score(wide, questionsOf({ baseline: () => 0.5 })).counts).toMatchObject({ graded: 0, ungraded: 100 });
  });

  it("picks the tolerance of a number is held to the question's", async () => {
    const numbers = GAMES.map((game) => call(game, { predicted_value: game + 1, tolerance: 2 }, sure(0.9)).contract);
    const table = questionsOf({ result: (game) => game });
    expect(await buy(publish(numbers), table)).toMatchObject({
      summary: { verdict: "unproven", next: expect.stringContaining("tolerance") },
    });
    const strict = questionsOf({ result: (game) => game, baseline: () => 0.5 }).replace("baseline", "tolerance");
    expect(score(numbers, strict).accuracy!.brier).toBeCloseTo((0.81 + 1) / 2);
  });

  it("runs a second agent in the ledger is as good as the worse one", async () => {
    const loser = GAMES.map(
      (game) =>
        call(1000 + game, { predicted_value: knowing(0.1)(game), target: `night ${game}` }, { agent_id: "twin" })
          .contract,
    );
    const { summary } = await buy(publish([...calls(knowing(0.9)), ...loser]), questionsOf());
    expect(summary).toMatchObject({
      verdict: "fails",
      doubts: [
        expect.stringContaining('Also in this ledger: On 100 questions, of which it answered 100%, "frost-watch"'),
      ],
    });
  });

  it.each([
    ["holds", 0.9, 0.7],
    ["fails", 0.3, 0.1],
  ])(
    "runs two agents whose verdict is %s is shown by the less skilled, in either order",
    async (verdict, high, low) => {
      const callAs = (agent_id: string, first: number, p: number) =>
        GAMES.map(
          (game) =>
            call(first + game, { predicted_value: knowing(p)(game), target: `night ${game}` }, { agent_id }).contract,
        );
      for (const [better, worse] of [
        ["ash", "elm"],
        ["elm", "ash"],
      ] as const) {
        const agents = [callAs(better, 0, high), callAs(worse, 1000, low)];
        expect((await buy(publish(agents[0]!), questionsOf())).summary?.verdict).toBe(verdict);
        for (const order of [agents, agents.toReversed()])
          expect((await buy(publish(order.flat()), questionsOf())).summary).toMatchObject({
            verdict,
            headline: expect.stringContaining(`"${worse}"`),
            doubts: [expect.stringMatching(`^Also in this ledger: .*"${better}"`)],
          });
      }
    },
  );

  it("voids an imported call after it was stamped gets the worst score for it", async () => {
    const options = {
      ...LABELS,
      agent: "elo",
      date: "day",
      target: ["game"],
      probability: "p",
      outcome: "won",
      void: ["void"],
    };
    const { records } = importForecasts(
      "day,game,p,won\n2022-01-01,a,0.9,void\n2022-01-02,b,0.9,1\n2022-01-03,c,0.1,0\n",
      options,
    );
    const countsWith = async (stamped: number) =>
      (await scoreEvidence(toFiles(publish(records, stamped)), { trusted: toFiles(credentials) })).counts;
    expect([await countsWith(1), await countsWith(2)]).toMatchObject([
      { void: 0, ungraded: 1 },
      { void: 1, ungraded: 0 },
    ]);
  });

  it.each([0, 10, 90])("deletes the miss in game %i gets a lower headline, and no chart", (game) => {
    const records = settled(calls(knowing(0.9)));
    const rest = records.filter((record: any) => Number(record.contract_id.slice(4)) !== game);
    const [honest, trimmed] = [records, rest].map((all) => reputationOf(all, { now: NOW }));
    expect(trimmed!.accuracy!.skill).toBeLessThan(honest!.accuracy!.skill!);
    expect([reputationPage(honest!), reputationPage(trimmed!)].map((page) => page.includes("<svg"))).toEqual([
      true,
      false,
    ]);
  });
});

describe("the buyer's questions", () => {
  const records = calls(knowing(0.9));

  it("leave open and void ones out, and count them", () => {
    const report = score(
      settled(records),
      questionsOf({ result: (game) => (game < 3 ? "VOID" : game < 5 ? "" : won(game)) }),
    );
    expect(report).toMatchObject({
      counts: { graded: 95, void: 3, open: 2 },
      coverage: { questions: 95, void: 3, open: 2, share: 1 },
    });
  });

  it("are the same as CSV, with semicolons and as JSON", () => {
    const csv = "target,closes,outcome,baseline\na,2026-03-01T15:00:00Z,1,0.5\nb,2026-03-02,,\n";
    const rows = [
      { target: "b", closes: "2026-03-02", outcome: null },
      { Target: "a", closes: "2026-03-01 17:00+02", outcome: 1, baseline: 0.5 },
    ];
    for (const other of [csv.replaceAll(",", ";").replace("0.5", "0,5"), JSON.stringify(rows), lines(rows)])
      expect(readQuestions(other).digest).toBe(readQuestions(csv).digest);
    expect(readQuestions(csv.replace(",1,", ",0,")).digest).not.toBe(readQuestions(csv).digest);
  });

  it.each([
    ["night 1,2098-01-01,1,", "same target"],
    ["x,2098-01-01 15:00,1,", "zone"],
    ["x,2098-01-01,1,60", "probability"],
    ["x,2098-01-01,home,0.6", "does not fit"],
    ["x,2098-01-01,0.5,", "Write void"],
    ["x,2098-01-01,N/A,", "Write void"],
  ])("are refused for the row %s", async (row, words) => {
    const { findings } = await verifyFolder({ "l.jsonl": lines(records) }, { "q.csv": `${questionsOf()}\n${row}` });
    expect(findings).toMatchObject([
      { file: "q.csv", rule: "aap/question-row", message: expect.stringContaining(words) },
    ]);
  });

  it("match categories whatever their case, with a baseline for each", () => {
    const match = call(0, { predicted_value: { home: 0.6, draw: 0.3, away: 0.1 } }).contract;
    const table = 'target,closes,outcome,baseline\nnight 0,2098-01-01,Draw,"{""home"":0.5,""draw"":0.5}"';
    expect(score([match], table).accuracy).toMatchObject({
      brier: expect.closeTo((0.36 + 0.49 + 0.01) / 2),
      baselineBrier: 0.25,
    });
  });

  it("have the same base rate however they spell a category", () => {
    const records = GAMES.map(
      (game) => call(game, { predicted_value: { home: 0.5, draw: 0.25, away: 0.25 } }).contract,
    );
    const result = (game: number) => ["Home", "HOME", "Draw", "Away"][game % 4];
    // Half of 1 − 0.5² − 0.25² − 0.25².
    expect(score(records, questionsOf({ result })).accuracy?.baseRateBrier).toBeCloseTo(0.3125);
  });

  it.each([
    ["A-", "A"],
    ["1290000000000000002", "1290000000000000001"],
  ])("do not take the outcome %s for the answer %s", (happened, answer) => {
    const { contract } = call(0, { predicted_value: { [answer]: 0.9, B: 0.1 } });
    expect(score([contract], questionsOf({ result: () => happened })).accuracy?.ruledOut).toBe(1);
  });

  it("match a target however its accents are saved", () => {
    const match = call(0, { predicted_value: 0.8, target: "Köln".normalize("NFD") }).contract;
    expect(score([match], "target,closes,outcome\nKöln,2098-01-01,yes").counts.graded).toBe(1);
  });

  it("give an interval that stops at 100%", () => {
    const nearlyPerfect = calls((game) => Number(won(game) === game > 0));
    expect(score(nearlyPerfect).accuracy!.skillInterval).toEqual([expect.closeTo(0.96 - 1.96 * 0.04, 3), 1]);
  });

  it("are put to every agent in a comparison, so skipping does not win it", () => {
    const choosy = GAMES.filter((game) => game % 10 > 0).map(
      (game) =>
        call(1000 + game, { predicted_value: knowing(0.95)(game), target: `night ${game}` }, { agent_id: "choosy" })
          .contract,
    );
    expect(compareAgents([...records, ...choosy], { now: NOW, questions: readQuestions(questionsOf()) })).toMatchObject(
      {
        targets: 100,
        agents: [{ rank: 1 }, { rank: 2, ungraded: 10 }],
      },
    );
  });
});
