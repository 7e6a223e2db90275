import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Contract, Verification } from "@crossfoot/aap-verification";
import { executable, peakMemory, printTable, type Process, type Suite, timeProcesses } from "../measure.js";
import { baselineCheck } from "../peers.js";
import { verifications } from "../verifications.js";

const HOUR = 3_600_000;
const LINES_A_WRITE = 10_000;

/** The contract that an honest agent would have declared. Every tenth is a step of the one before. */
function contractFor(verification: Verification, index: number, previous: string | undefined): Contract {
  const { contract_id, agent_id, agent_version, outcome_result, risk_accuracy, verified_at } = verification;
  const hoursBefore = (hours: number): string => new Date(Date.parse(verified_at) - hours * HOUR).toISOString();
  const percent = 55 + (index % 40);
  return {
    contract_id,
    agent_id,
    agent_version,
    action_intent: {
      type: "signal_generation",
      description: `Forecast the weather for bulletin ${index}`,
      target: outcome_result.match_id,
    },
    confidence_band: { lower: (percent - 5) / 100, upper: (percent + 5) / 100, point_estimate: percent / 100 },
    risk_classification: { level: "read", category: risk_accuracy.declared_risk },
    ...(index % 2 === 0 && { trigger_conditions: [{ condition: "The station has reported", met: true }] }),
    validity_window: { starts_at: hoursBefore(6), expires_at: hoursBefore(2) },
    declared_at: hoursBefore(6),
    parent_contract_id: index % 10 === 9 ? previous : null,
  };
}

/** With `faulty`, one verification in a hundred names another agent than its contract does. */
function writeLedger(path: string, count: number, faulty = false): string {
  const lines: string[] = [];
  let index = 0;
  let previous: string | undefined;
  for (const made of verifications(count)) {
    const serial = index.toString(36).padStart(6, "0");
    const verification = { ...made, verification_id: `ver_${serial}7hq2k9`, contract_id: `ctr_${serial}x4m8b1` };
    lines.push(`${JSON.stringify(contractFor(verification, index, previous))}\n`);
    if (faulty && index % 100 === 0) verification.agent_id = "impostor";
    lines.push(`${JSON.stringify(verification)}\n`);
    previous = verification.contract_id;
    if (++index === count || lines.length >= LINES_A_WRITE) appendFileSync(path, lines.splice(0).join(""));
  }
  return path;
}

const suite: Suite = async ({ scratch, scale }) => {
  const ledgers = [
    ["honest", 125_000, false],
    ["honest", 500_000, false],
    ["1% faulty", 500_000, true],
  ] as const;
  const rows: (string | number)[][] = [];
  for (const [name, size, faulty] of ledgers) {
    const count = size * scale;
    const path = writeLedger(join(scratch, `ledger-${rows.length}.jsonl`), count, faulty);
    // With --strict, a warning on the honest ledger fails the benchmark.
    const check: Process = { args: [executable, "check", path, "--jobs", "1", "--strict"] };
    const audit: Process = { args: [executable, "aap", "audit", path, "--strict"], status: Number(faulty) };
    const times = await timeProcesses({ check, audit, ...baselineCheck([path, "--jobs", "1"]) }, 3);
    const microseconds = (times.audit * 1000) / count;
    const ofBaseline = "baseline" in times ? times.audit / Number(times.baseline) : "";
    rows.push([
      name,
      count,
      times.check,
      times.audit,
      times.audit / times.check,
      ofBaseline,
      microseconds,
      peakMemory(audit),
    ]);
  }
  const head = [
    "Ledger",
    "Contracts",
    "check, ms",
    "audit, ms",
    "× check",
    "× the baseline's check",
    "µs a contract",
    "Peak MB",
  ];
  printTable("Auditing contracts with their verifications, beside a one-thread check", head, rows);
};

export default suite;
