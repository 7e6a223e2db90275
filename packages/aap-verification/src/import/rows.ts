import { countOf, type Finding, findingOf, InputError, show } from "@crossfoot/core";
import type { Row } from "@crossfoot/core/csv";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { present } from "../ledger/records.js";
import { timeText, wholeMs } from "../ledger/time.js";
import { usableRow } from "../rules/track-record.js";
import type { Contract } from "../schema/index.js";
import { Cells, RowFault } from "./cells.js";
import { forecastReader, type RowForecast } from "./forecasts.js";
import { type ImportOptions, requireOneKindOfForecast } from "./options.js";

export interface PastCall extends RowForecast {
  line: number;
  contract: Contract;
  settledAt: number;
}

export type Fault = readonly [line: number, message: string];

const FAULTS_SHOWN = 10;

/** The table's rows as contracts, in the order of their outcomes. Throws an `InputError` if any row is unusable. */
export function pastCalls(content: string | Uint8Array, file: string, options: ImportOptions): PastCall[] {
  requireOneKindOfForecast(options);
  const { date, settled, target, probability, prediction, confidence, outcome } = options;
  const named = [date, settled, ...target, probability, prediction, confidence, outcome];
  const columns = named.flatMap((given) => (typeof given === "object" ? Object.values(given) : (given ?? [])));
  const cells = new Cells(content, file, columns);
  if (cells.table.rows.length === 0) throw new InputError(`${file} has a header and no rows`);
  const [read, now] = [forecastReader(cells, options), wholeMs(options.now)];
  const calls = new Map<string, PastCall>();
  const faults: Fault[] = [];
  for (const row of cells.table.rows) {
    try {
      cells.requireWhole(row);
      const call = callOf(cells, row, read(row), options, now);
      const twin = calls.get(call.contract.contract_id);
      if (twin)
        throw new RowFault(
          `line ${twin.line} has the same target, ${show(call.contract.action_intent.target)}; name more columns as the target`,
        );
      calls.set(call.contract.contract_id, call);
    } catch (error) {
      if (!(error instanceof RowFault)) throw error;
      faults.push([row.line, error.message]);
    }
  }
  if (faults.length > 0) throw refusedRows(file, faults);
  return [...calls.values()].sort((a, b) => a.settledAt - b.settledAt);
}

export function refusedRows(file: string, faults: readonly Fault[]): InputError {
  const findings = faults.slice(0, FAULTS_SHOWN).map(([line, message]): Finding => ({
    file,
    line,
    ...findingOf(usableRow, "aap-contract", { pointer: "", message }),
  }));
  return new InputError(`${countOf(faults.length, "row")} of ${file} cannot be imported, so nothing was written`, {
    findings,
  });
}

function callOf(cells: Cells, row: Row, forecast: RowForecast, options: ImportOptions, now: number): PastCall {
  const { agent, date, settled = date, tolerance } = options;
  const declaredAt = cells.time(row, date, options);
  const isPending = forecast.actual === undefined && cells.text(row, settled) === "";
  const settledAt = isPending ? declaredAt : cells.time(row, settled, options);
  if (settledAt < declaredAt) throw new RowFault(`${settled} is before ${date}`);
  const latest = forecast.actual === undefined ? declaredAt : settledAt;
  if (latest > now) throw new RowFault(`${timeText(latest)} is in the future; only past forecasts can be imported`);
  // A date is written one way, so that the same row saved by another program is the same target.
  const parts = options.target.map((column) =>
    column === date ? timeText(declaredAt).replace("T00:00:00Z", "") : cells.filled(row, column),
  );
  const { predicted, confidence } = forecast;
  const contract: Contract = {
    contract_id: `ctr_${bytesToHex(sha256(utf8ToBytes(JSON.stringify([agent, ...parts])))).slice(0, 20)}`,
    agent_id: agent,
    action_intent: {
      type: "signal_generation",
      description: "Imported forecast",
      target: parts.join(" / "),
      ...present({ predicted_value: predicted, tolerance }),
      commitment: "imported",
    },
    confidence_band: { lower: confidence, upper: confidence, point_estimate: confidence },
    risk_classification: { level: options.riskLevel, category: options.risk },
    validity_window: { starts_at: timeText(declaredAt), expires_at: timeText(settledAt) },
    declared_at: timeText(declaredAt),
  };
  return { ...forecast, line: row.line, contract, settledAt };
}
