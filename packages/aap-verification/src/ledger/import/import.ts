import { option, requireOptions, sameJson, show } from "@crossfoot/core";
import type { TableContent } from "@crossfoot/core/csv";
import { sha256Hex } from "@crossfoot/core/hash";
import { omitUndefined } from "../../check/kinds.js";
import type { Contract } from "../../check/schema/index.js";
import { RULES } from "../../check/ledger-rules.js";
import { History } from "../calls.js";
import type { Destination } from "../settle.js";
import { type Row, RowFault, Table } from "../table.js";
import { formatTime, NO_EXPIRY, resolveNow } from "../time.js";
import { type CallRecord, isContract, settleCall } from "../verification.js";
import { Warnings } from "../warnings.js";
import { ForecastReader, type RowForecast } from "./forecasts.js";
import { IMPORT_OPTIONS, type ImportOptions, listColumns, requireOneKindOfForecast } from "./options.js";

export interface ImportSummary {
  rows: number;
  /** Rows with no outcome yet. */
  open: number;
  void: number;
  warnings: string[];
}

export interface Imported extends ImportSummary {
  /** Each row's contract, then its verification if it has an outcome. */
  records: CallRecord[];
}

/** All that is kept of a row until the table has been read and sorted. */
interface PastCall extends Omit<RowForecast, "warning"> {
  line: number;
  /** The cells that name the target, as a JSON array. */
  key: string;
  event: string | undefined;
  declaredAt: number;
  settledAt: number;
}

const REFUSED = "cannot be imported, so nothing was written";

/**
 * A table of past forecasts and outcomes, in CSV, JSON or JSON Lines, as AAP records that are marked as imported.
 * Throws an `InputError` with a finding for each bad row. `file` names the table in messages.
 *
 * @example
 * const { records } = importForecasts(csv, {
 *   agent: "elo", riskLevel: "read", risk: "low", realizedRisk: "low",
 *   date: "date", target: ["date", "home", "away"], probability: "p_home", outcome: "home_won",
 * });
 */
export function importForecasts(content: string | Uint8Array, options: ImportOptions & { file?: string }): Imported {
  requireOptions("importForecasts", options, { ...IMPORT_OPTIONS, file: option.text });
  const records: CallRecord[] = [];
  const job = new Import(content, options.file ?? "the table", options);
  const summary = job.writeTo({ find: () => [], append: (record) => records.push(record) }, new History());
  return { records, ...summary };
}

export class Import {
  private readonly table: Table;
  private readonly calls: PastCall[] = [];
  private readonly warnings = new Warnings("row");
  private readonly now: number;
  /** Otherwise a target may have a forecast on each of several dates. */
  private readonly isDateInTarget: boolean;

  /** Reads the table, and throws an `InputError` if any row is unusable. */
  constructor(
    content: TableContent,
    file: string,
    private readonly options: ImportOptions,
  ) {
    requireOneKindOfForecast(options);
    const open = (): Table => new Table(content, file, listColumns(options));
    this.table = open();
    this.now = resolveNow(options.now);
    this.isDateInTarget = options.target.includes(options.date);
    const reader = new ForecastReader(this.table, options, open);
    const earlier = new Map<string, PastCall>();
    this.table.forEachRow((row) => {
      const forecast = reader.read(row);
      const call = this.readCall(row, forecast);
      this.compareWithEarlier(call, earlier);
      if (forecast.warning !== undefined) this.warnings.add(this.table.nameRow(row.line), [forecast.warning]);
      this.calls.push(call);
    });
    this.table.refuseFaults(RULES.usableRow, REFUSED);
    this.calls.sort((a, b) => a.settledAt - b.settledAt);
  }

  /** Appends what the destination lacks, in the order of the outcomes. If it throws, all of that must be undone. */
  writeTo(destination: Destination, history: History): ImportSummary {
    const { calls, table, options } = this;
    for (const call of calls) {
      const [contract, held] = this.findContract(call, destination);
      const earlier = held.find(isContract);
      if (held.length > 0 && !(earlier && isSameForecast(earlier, contract))) {
        table.addFault(call.line, "the ledger already has another forecast by this agent for this target and date");
        continue;
      }
      if (!earlier) destination.append(contract);
      const { actual: actual_value, settledAt: now } = call;
      if (actual_value === undefined) continue;
      const outcome = { contract_id: contract.contract_id, actual_value, realized_risk: options.realizedRisk };
      const result = settleCall(earlier ? held : [contract], outcome, { history, now, isVoid: actual_value === null });
      if ("message" in result) table.addFault(call.line, result.message);
      else if (!result.repeated) destination.append(result.verification);
    }
    table.refuseFaults(RULES.usableRow, REFUSED);
    const count = (actual: unknown): number => calls.filter((call) => call.actual === actual).length;
    return { rows: calls.length, open: count(undefined), void: count(null), warnings: this.warnings.list() };
  }

  private readCall(row: Row, { predicted, confidence, actual }: RowForecast): PastCall {
    const { table, now } = this;
    const { date, settled = date, target, zone, dateOrder } = this.options;
    const style = { zone, dateOrder, now };
    const declaredAt = table.time(row, date, style);
    const hasNoEnd = actual === undefined || (actual === null && table.text(row, settled) === "");
    const settledAt = hasNoEnd ? declaredAt : table.time(row, settled, style);
    if (settledAt < declaredAt) throw new RowFault(`${settled} is before ${date}`);
    if (settledAt > now)
      throw new RowFault(`${formatTime(settledAt)} is in the future; only past forecasts can be imported`);
    // A date or an accent is written one way, so that the same row saved by another program is the same target.
    const readPart = (column: string): string =>
      column === date ? formatTime(declaredAt).replace("T00:00:00Z", "") : table.text(row, column).normalize();
    // Some parts may be empty, as the candidate is in a row for "all others".
    const [first, ...others] = target.filter((column) => column !== date);
    if (first !== undefined && others.every((column) => table.text(row, column) === "")) table.filled(row, first);
    const key = JSON.stringify(target.map(readPart));
    const eventParts = this.options.event?.map(readPart);
    const event = eventParts?.some(Boolean) ? eventParts.join(" / ") : undefined;
    return { line: row.line, key, event, predicted, confidence, actual, declaredAt, settledAt };
  }

  /** `earlier` gets each target, and each target with a date. */
  private compareWithEarlier(call: PastCall, earlier: Map<string, PastCall>): void {
    const refuse = ({ line }: PastCall, what: string): never => {
      const twin = `${this.table.nameRow(line)} has the same target, ${show(formatTarget(call))}`;
      throw new RowFault(`${twin}, ${what}; name more columns as the target`);
    };
    const dated = this.isDateInTarget ? call.key : `${call.key}${call.declaredAt}`;
    const twin = earlier.get(dated);
    if (twin) refuse(twin, "and the same date");
    earlier.set(dated, call);
    if (this.isDateInTarget || call.actual === undefined) return;
    const first = earlier.get(call.key);
    if (!first) earlier.set(call.key, call);
    else if (first.actual !== call.actual) refuse(first, "and another outcome");
  }

  /** The id is a hash of the row's agent, target and date, so that importing it again adds nothing. */
  private findContract(call: PastCall, destination: Destination): [Contract, readonly CallRecord[]] {
    const { agent, tolerance, riskLevel, risk } = this.options;
    const { key, event, predicted, confidence, declaredAt } = call;
    const createId = (more: string): string =>
      `ctr_${sha256Hex(`[${JSON.stringify(agent)},${key.slice(1)}${more}`).slice(0, 20)}`;
    const declared_at = formatTime(declaredAt);
    const expires_at = formatTime(call.actual === undefined ? NO_EXPIRY : call.settledAt);
    let id = createId("");
    let held = destination.find(id);
    // Earlier releases allowed a target one forecast, and so left the date out.
    if (!this.isDateInTarget && held.find(isContract)?.declared_at !== declared_at)
      held = destination.find((id = createId(declared_at)));
    const contract: Contract = {
      contract_id: id,
      agent_id: agent,
      action_intent: omitUndefined({
        type: "signal_generation",
        description: "Imported forecast",
        target: formatTarget(call),
        event,
        predicted_value: predicted,
        tolerance,
        commitment: "imported",
      }),
      confidence_band: { lower: confidence, upper: confidence, point_estimate: confidence },
      risk_classification: { level: riskLevel, category: risk },
      validity_window: { starts_at: declared_at, expires_at },
      declared_at,
    };
    return [contract, held];
  }
}

function formatTarget({ key }: PastCall): string {
  return (JSON.parse(key) as string[]).join(" / ");
}

/** The expiry may differ, since a row that was open may since have got its outcome. */
function isSameForecast(earlier: Contract, contract: Contract): boolean {
  return sameJson({ ...earlier, validity_window: contract.validity_window }, contract);
}
