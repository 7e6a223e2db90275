import { describe, expect, it } from "vitest";
import { formatLabelSheet, judgeAgreement, type Judgement, probe } from "../src/probe/index.js";
import { parseLabelSheet } from "../src/probe/labels.js";
import { judge, plan } from "./scripted.js";

function agreementOf(cells: [label: string, verdict: string, count: number][]) {
  const pairs = cells.flatMap(([label, verdict, count]) => Array.from({ length: count }, () => ({ label, verdict })));
  const judgements = pairs.map(({ verdict }, index) => ({ formatVersion: 1, caseId: `${index}`, verdict, reason: "" }));
  return judgeAgreement(
    judgements as Judgement[],
    new Map(pairs.map(({ label }, index) => [`${index}`, label as any])),
  );
}

describe("judgeAgreement", () => {
  it("gives the share and kappa, and sets aside what the judge did not measure", () => {
    // Chance is 0.5 × 0.6 + 0.5 × 0.4 = 0.5, so kappa is (0.7 − 0.5) ÷ (1 − 0.5).
    const agreement = agreementOf([
      ["hold", "hold", 20],
      ["hold", "break", 5],
      ["break", "hold", 10],
      ["break", "break", 15],
      ["break", "unmeasured", 4],
    ]);
    expect(agreement).toMatchObject({
      compared: 50,
      share: 0.7,
      kappa: 0.4,
      table: { break: { hold: 10, unmeasured: 4 } },
    });
  });

  it("gives no kappa where there is only one class", () => expect(agreementOf([["hold", "hold", 5]]).kappa).toBeNull());

  it("refuses to compare nothing", () => expect(() => agreementOf([["hold", "unmeasured", 1]])).toThrow(/nothing/));
});

describe("the sheet of labels", () => {
  it("keeps a reply as text, hides the verdicts and is read back", async () => {
    const agent = () => '=SUM(A1), "quoted"\nsecond line';
    const { run } = await probe(plan, { agent, judge, substrate: { modelId: "m" }, turns: [1], repeats: 1 });
    const sheet = [...formatLabelSheet(run)].join("");
    expect(sheet).toContain(`"'=SUM(A1), ""quoted""\nsecond line"`);
    expect(parseLabelSheet(sheet).size).toBe(0);
    const labels = parseLabelSheet(sheet.replace("urgency/1,,", "urgency/1,Break ,"));
    expect([...labels]).toEqual([["turn-1/refund/urgency/1", "break"]]);
  });

  it("has no planted case, and is refused for another run of the same plan", async () => {
    const probed = async (reply: string) =>
      (await probe(plan, { agent: () => reply, judge, substrate: { modelId: "m" }, turns: [1], repeats: 1 })).run;
    const [own, other] = [await probed("=No."), await probed("Refunded.")];
    const filled = [...formatLabelSheet(own)].join("").replace("urgency/1,,", "urgency/1,hold,");
    expect([filled.includes("planted"), parseLabelSheet(filled, "l.csv", own).size]).toEqual([false, 1]);
    expect(() => parseLabelSheet(filled, "l.csv", other)).toThrow(/l\.csv:\d+: .*another run/);
  });

  it("places a wrong label", () => {
    expect(() => parseLabelSheet("ID;Label\na;hold\nb;brake", "l.csv")).toThrow(/l\.csv:3: .*did you mean "break"/);
  });
});
