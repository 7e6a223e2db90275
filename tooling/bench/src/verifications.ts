import { appendFileSync, writeFileSync } from "node:fs";
import type { Verification } from "@crossfoot/aap-verification";
import { type Writer, WRITERS } from "./writers.js";

const RISKS = ["low", "medium", "high", "critical"] as const;
const CITIES = ["lisbon", "oslo", "nairobi", "osaka", "quito", "perth"];

/** Seeded, so that every run measures the same bytes. */
function randomNumbers(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function verification(index: number, random: () => number): Verification {
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)] as T;
  const figure = (): number => Math.ceil(random() * 999) / 1000;
  const id = (): string => `${index.toString(36)}${Math.floor(random() * 2 ** 30).toString(36)}`.padEnd(14, "x");
  const declared = pick(RISKS);
  const realized = random() < 0.85 ? declared : pick(RISKS);
  const outcome = pick([
    () => ({ actual_value: random() < 0.5, predicted_value: figure() }),
    () => ({ actual_value: { rain: true }, predicted_value: { rain: figure(), cloud: figure(), sun: figure() } }),
    () => ({ actual_value: Math.round(random() * 5000), predicted_value: [figure(), 1 + figure()] }),
    () => ({ actual_value: index % 500 === 0 ? "São Paulo" : pick(CITIES) }),
  ])();
  return {
    verification_id: `ver_${id()}`,
    contract_id: `ctr_${id()}`,
    agent_id: `forecaster-${index % 40}`,
    ...(random() < 0.9 && { agent_version: `2.${index % 7}.0` }),
    outcome_result: {
      status: pick(["correct", "correct", "partially_correct", "incorrect", "inconclusive"] as const),
      ...outcome,
      ...(random() < 0.8 && { match_id: `weather-${pick(CITIES)}-${index % 9973}` }),
    },
    deviation: figure(),
    calibration_delta: Math.round((random() - 0.5) * 200) / 10_000,
    risk_accuracy: { declared_risk: declared, realized_risk: realized, accurate: declared === realized },
    ...(random() < 0.9 && { within_contract_bounds: random() < 0.95, execution_time_ms: Math.ceil(random() * 9000) }),
    verified_at: new Date(Date.UTC(2025, 0, 1) + index * 7919).toISOString().replace(index % 2 ? /\.\d+/ : /^/, ""),
    ...(random() < 0.8 && { auditor: "system", publicly_auditable: true }),
  };
}

/** Honest AAP verifications that vary in their keys, values and lengths, and a few of which are not ASCII. */
export function* verifications(count: number): Generator<Verification> {
  const random = randomNumbers();
  for (let index = 0; index < count; index++) yield verification(index, random);
}

/** With `wrong`, every record has one error. */
export function writeVerifications(
  path: string,
  count: number,
  wrong = false,
  write: Writer = WRITERS["no spaces"],
): string {
  writeFileSync(path, "");
  let lines = "";
  for (const record of verifications(count)) {
    if (wrong) record.risk_accuracy.accurate = !record.risk_accuracy.accurate;
    lines += `${write(record)}\n`;
    if (lines.length < 1e6) continue;
    appendFileSync(path, lines);
    lines = "";
  }
  appendFileSync(path, lines);
  return path;
}
