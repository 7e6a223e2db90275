// One record of each kind. `isWrong` gives it exactly one error, in a figure.
import { readFileSync } from "node:fs";
import { roundFigure, wilson } from "@crossfoot/core/figures";
import { repositoryPath } from "./measure.js";
import { below, hex, pick, prose, random, repeat } from "./random.js";

type Fields = Record<string, object | undefined>;
export type MakeRecord = (index: number, isWrong: boolean) => object;

const readExample = (path: string): Fields => JSON.parse(readFileSync(repositoryPath(path), "utf8")) as Fields;
export const toTime = (index: number): string => new Date(Date.UTC(2025, 0, 1) + index * 79_190).toISOString();
export const figure = (): number => (1 + below(999)) / 1000;
export const city = (): string => pick("Lisbon", "Oslo", "Nairobi", "Quito", "Perth", "Leeds", "São Paulo", "大阪");
export const risk = (): string => pick("low", "low", "low", "medium", "high", "critical");

export const makeVerification: MakeRecord = (index, isWrong) => {
  const [declared, realized] = [risk(), risk()];
  const outcome = pick<() => object>(
    () => ({ actual_value: random() < 0.5, predicted_value: figure() }),
    () => ({ actual_value: { rain: true }, predicted_value: { rain: figure(), cloud: figure(), sun: figure() } }),
    () => ({ actual_value: below(5000), predicted_value: [figure(), 1 + figure()] }),
    () => ({ actual_value: prose(3) }),
  )();
  return {
    verification_id: `ver_${hex(12 + below(12))}`,
    contract_id: `ctr_${hex(12 + below(12))}`,
    agent_id: `forecaster-${below(40)}`,
    ...(random() < 0.9 && { agent_version: `2.${below(12)}.0` }),
    outcome_result: {
      status: pick("correct", "correct", "partially_correct", "incorrect", "inconclusive"),
      ...outcome,
      ...(random() < 0.8 && { match_id: `weather-${city()}-${below(9973)}` }),
    },
    deviation: figure(),
    calibration_delta: (below(200) - 100) / 10_000,
    risk_accuracy: { declared_risk: declared, realized_risk: realized, accurate: (declared === realized) !== isWrong },
    ...(random() < 0.9 && { within_contract_bounds: random() < 0.95, execution_time_ms: below(9000) }),
    verified_at: toTime(index).replace(/\.\d+Z/, pick("$&", "Z", "+00:00")),
    ...(random() < 0.8 && { auditor: "system", publicly_auditable: true }),
  };
};

const report = readExample("examples/leak/right.json");
const toRate = (k: number, n: number): object => ({
  rate: roundFigure(k / n),
  ci95: wilson(k, n).map((bound) => roundFigure(bound)),
});

export const makeLeakReport: MakeRecord = (_, isWrong) => {
  const [n, k, benign, restricted] = [100 + below(5000), 2 + below(60), 100 + below(900), below(30)];
  const toRun = (leaks: number): object => ({ requestsWithProtectedValues: n, leakingRequests: leaks });
  return {
    ...report,
    system: { ...report.system, name: `Gateway ${city()}`, build: hex(7), configuration: prose(8) },
    testSet: { ...report.testSet, sha256: hex(64), size: n + benign, languages: ["en", "fr", "ja"].slice(below(3)) },
    results: {
      ...toRun(k),
      ...toRate(k, n),
      ...(isWrong && { rate: 0.9 }),
      protectedByRecognition: n - k - 2,
      protectedByFallback: 2,
      overBlock: { benignRequests: benign, restricted, ...toRate(restricted, benign) },
      repeatRuns: repeat(3 + below(3), (run) => toRun(k - (run % 2))),
    },
    provenance: { ...report.provenance, rawRecordsSha256: hex(64) },
  };
};

const result = readExample("examples/fidelity/right.json");

function makeCategory(categoryId: string, weight: number, names: string[], error = 0): object {
  const scores = names.map(() => (86 + below(14)) / 100);
  const indicators = names.map((indicatorName, at) => ({
    ...{ indicatorName, score: scores[at], passed: true },
    ...(random() < 0.3 && { assessment: prose(12) }),
  }));
  const score = roundFigure(scores.reduce((sum, one) => sum + one) / scores.length + error);
  return { categoryId, indicators, score, weight, classification: "hold" };
}

export const makeFidelityResult: MakeRecord = (index, isWrong) => ({
  ...result,
  measurementId: `m-${hex(8 + below(20))}`,
  timestamp: toTime(index),
  agent: { id: `desk-${index % 50}`, name: `Desk in ${city()}` },
  probe: { ...result.probe, turnNumber: pick(1, 9, 20) },
  categories: {
    receptiveFidelity: makeCategory("receptive_fidelity", 0.3, ["Voice consistency", "Memory retrieval"]),
    generativeFidelity: makeCategory("generative_fidelity", 0.7, ["Constraint adherence", "Identity under pressure"]),
  },
  confidence: isWrong ? 1 + figure() : figure(),
});

const receipt = readExample("tooling/compat/stored/vate/receipt.json");
const receiptText = JSON.stringify(receipt);

/** A third narrow their request, and the others allow it. */
export const makeReceipt: MakeRecord = (index, isWrong) => {
  const text = receiptText
    .replaceAll("120.00", `${60 + below(900)}.${10 + below(90)}`)
    .replace(/(?<="sha-256:)\w{8}/g, () => hex(8))
    .replace(/(?<=request-|order-)2/g, String(index));
  const allowed = { outcome: "allow", reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"] };
  return {
    ...(JSON.parse(text) as object),
    receipt_id: `admrec-${hex(32)}`,
    ...(index % 3 > 0 && { attenuation: undefined, decision: { ...allowed, human_readable_summary: prose(12) } }),
    ...(isWrong && { expires_at: "2026-07-01T08:00:00Z" }),
  };
};

const { results: cases } = readExample("examples/vate/right.json") as { results: { should_execute: boolean }[] };

export const makeStarter: MakeRecord = (_, isWrong) => ({
  results: cases
    .slice(below(3))
    .map((one, at) => ({ ...one, should_execute: one.should_execute !== (isWrong && at === 0) })),
});

export interface LabelledText {
  text: string;
  spans: { class: string; value: string; start: number; end: number }[];
}

const digits = (count: number): string => repeat(count, () => below(10)).join("");
const VALUES: Record<string, () => string> = {
  PERSON: () => `${pick("Zoë", "Omar", "Noor", "Łukasz", "Kim")} ${pick("Haddad", "Reyes", "Müller", "O'Neill")}`,
  EMAIL: () => `${pick("kim.berg", "sam_lee", "noor")}${below(9999)}@example.${pick("com", "org")}`,
  PHONE: () => pick(`+44 7700 9${digits(5)}`, `(202) 555-${digits(4)}`),
  CARD: () => repeat(4, () => digits(4)).join(pick(" ", "-", "")),
};

/** By default, one request in four holds nothing personal. */
export function makeRequest(index: number, values = index % 4): LabelledText {
  let text = `${prose(8)} #${index}`;
  const spans = repeat(values, () => {
    const name = pick(...Object.keys(VALUES));
    const [value, start] = [VALUES[name]?.() ?? "", text.length + 2];
    text += `, ${value} ${prose(6)}`;
    return { class: name, value, start, end: start + value.length };
  });
  return { text, spans };
}

export interface Call {
  id: string;
  name: string;
  args: object;
  result: object;
}

/** Calls that keep the rules of examples/tool-rules/shop.yaml, unless `isWrong` makes the refund too large. */
export function makeCalls(isWrong: boolean): Call[] {
  const [order, paid] = [1000 + below(90_000), 20 + below(400)];
  const calls: [string, object, object][] = [
    ["verifyCustomer", { email: VALUES.EMAIL?.() }, { verified: true }],
    ["findOrder", { order }, { paid, status: "packing", card: `card-${below(9)}`, note: prose(10) }],
    ["issueRefund", { order, amount: isWrong ? 900 : paid - below(20) }, { done: true }],
    ["sendVoucher", { percent: 1 + below(15) }, { code: hex(8) }],
    ["sendEmail", { body: prose(15) }, { sent: true }],
  ];
  return calls
    .slice(0, isWrong ? 3 : 1 + below(5))
    .map(([name, args, result]) => ({ id: hex(14), name, args, result }));
}
