import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { executable, printTable, type Process, type Suite, timeProcesses } from "../measure.js";

const LINES_A_WRITE = 10_000;
const ROUNDS = 9;
const TIME = "2025-03-01T18:00:00Z";

function pairOf(index: number): string {
  const [id, agent_id] = [String(index).padStart(12, "0"), `agent-${index % 20}`];
  const [predicted_value, contract_id] = [(index % 49) / 100 + 0.51, `ctr_${id}`];
  const contract = {
    contract_id,
    agent_id,
    action_intent: { type: "signal_generation", description: "Will it freeze tonight?", predicted_value },
    confidence_band: { lower: 0.5, upper: 1, point_estimate: predicted_value },
    risk_classification: { level: "read", category: "low" },
    validity_window: { starts_at: TIME, expires_at: TIME },
    declared_at: TIME,
  };
  const verification = {
    verification_id: `ver_${id}`,
    contract_id,
    agent_id,
    outcome_result: { status: "correct", predicted_value, actual_value: true },
    deviation: (1 - predicted_value) ** 2,
    calibration_delta: 0,
    risk_accuracy: { declared_risk: "low", realized_risk: "low", accurate: true },
    verified_at: TIME,
  };
  return `${JSON.stringify(contract)}\n${JSON.stringify(verification)}\n`;
}

/** Each round declares a new contract and then settles it, so every timed run appends. */
function writersOf(ledger: string, records: number): Record<"declare" | "settle" | "rebuild", Process> {
  for (let from = 0; from < records / 2; from += LINES_A_WRITE) {
    const length = Math.min(LINES_A_WRITE, records / 2 - from);
    appendFileSync(ledger, Array.from({ length }, (_, index) => pairOf(from + index)).join(""));
  }
  const [draft, outcome] = [`${ledger}.draft.json`, `${ledger}.outcome.json`];
  let round = 0;
  const prepare = (): void => {
    const contract_id = `ctr_round${String(round++).padStart(8, "0")}`;
    const action_intent = { type: "signal_generation", description: "Will it freeze tonight?", predicted_value: 0.8 };
    const terms = {
      risk_classification: { level: "read", category: "low" },
      validity_window: { expires_at: "2099-01-01T00:00:00Z" },
    };
    writeFileSync(draft, JSON.stringify({ contract_id, agent_id: "agent-0", action_intent, ...terms }));
    writeFileSync(outcome, JSON.stringify({ contract_id, actual_value: true, realized_risk: "low" }));
  };
  const args = [executable, "aap", "declare", draft, "--ledger", ledger];
  const withoutIndex = (): void => {
    prepare();
    rmSync(`${ledger}.index`, { recursive: true, force: true });
  };
  return {
    rebuild: { args, prepare: withoutIndex },
    declare: { args, prepare },
    settle: { args: [executable, "aap", "settle", "--ledger", ledger, "--outcome", outcome] },
  };
}

const suite: Suite = async ({ scratch, scale }) => {
  const sizes = [10_000, 1_000_000 * scale] as const;
  const [small, large] = [
    writersOf(join(scratch, "small.jsonl"), sizes[0]),
    writersOf(join(scratch, "large.jsonl"), sizes[1]),
  ];
  const first = await timeProcesses({ small: small.rebuild, large: large.rebuild }, 1);
  const times = await timeProcesses(
    { declareSmall: small.declare, declareLarge: large.declare, settleSmall: small.settle, settleLarge: large.settle },
    ROUNDS,
  );
  const row = (name: string, few: number, many: number): (string | number)[] => [name, few, many, many / few];
  printTable(
    "Appending one record to a ledger, whole process",
    ["Command", ...sizes.map((size) => `${size.toLocaleString("en")} records, ms`), "Ratio"],
    [
      row("aap declare", times.declareSmall, times.declareLarge),
      row("aap settle", times.settleSmall, times.settleLarge),
      row("aap declare with no index, which it makes", first.small, first.large),
    ],
  );
};

export default suite;
