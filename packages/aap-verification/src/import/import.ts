import { countOf, option, requireOptions } from "@crossfoot/core";
import type { Contract, Verification } from "../schema/index.js";
import { Settler } from "../settle/settler.js";
import { importOptionChecks, type ImportOptions } from "./options.js";
import { type Fault, type PastCall, pastCalls, refusedRows } from "./rows.js";

export interface Imported {
  /** Each row's contract, then its verification if it has an outcome. */
  records: (Contract | Verification)[];
  rows: number;
  warnings: string[];
}

const WARNINGS_SHOWN = 5;

/**
 * A CSV table of past forecasts and outcomes as AAP records, marked as not committed. Throws an `InputError` with a
 * finding for each bad row. `file` names the table in messages.
 *
 * @example
 * const { records } = importForecasts(csv, {
 *   agent: "elo", riskLevel: "read", risk: "low", realizedRisk: "low",
 *   date: "date", target: ["date", "home", "away"], probability: "p_home", outcome: "home_won",
 * });
 */
export function importForecasts(content: string | Uint8Array, options: ImportOptions & { file?: string }): Imported {
  requireOptions("importForecasts", options, { ...importOptionChecks, file: option.text });
  const { file = "the table" } = options;
  const calls = pastCalls(content, file, options);
  const settler = new Settler(new Set(calls.map(({ contract }) => contract.contract_id)), {});
  for (const { contract } of calls) settler.add("aap-contract", contract);
  return settleCalls(calls, settler, file, options);
}

/** `settler` must hold the calls' contracts. */
export function settleCalls(
  calls: readonly PastCall[],
  settler: Settler,
  file: string,
  options: ImportOptions,
): Imported {
  const faults: Fault[] = [];
  const records = calls.flatMap(({ contract, actual, settledAt, line }) => {
    if (actual === undefined) return [contract];
    const outcome = { contract_id: contract.contract_id, actual_value: actual, realized_risk: options.realizedRisk };
    const result = settler.settle(outcome, settledAt);
    if (!("message" in result)) return [contract, result.verification];
    faults.push([line, result.message]);
    return [];
  });
  if (faults.length > 0) throw refusedRows(file, faults);
  return { records, rows: calls.length, warnings: warningsOn(calls) };
}

function warningsOn(calls: readonly PastCall[]): string[] {
  const lines = new Map<string, { first: number; count: number }>();
  for (const { line, actual, warning } of calls) {
    const text =
      actual === undefined ? "there is no outcome, and a contract left unverified gets the worst score" : warning;
    if (text === undefined) continue;
    const { first, count } = lines.get(text) ?? { first: line, count: 0 };
    lines.set(text, { first: Math.min(first, line), count: count + 1 });
  }
  const all = [...lines].map(
    ([text, { first, count }]) => `line ${first}${count > 1 ? ` and ${countOf(count - 1, "other row")}` : ""}: ${text}`,
  );
  const more = all.length - WARNINGS_SHOWN;
  return [...all.slice(0, WARNINGS_SHOWN), ...(more > 0 ? [`and ${countOf(more, "more warning")}`] : [])];
}
