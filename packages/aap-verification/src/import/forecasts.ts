import { listOf, plainName, show } from "@crossfoot/core";
import type { Row } from "@crossfoot/core/csv";
import { impliedConfidence, predictionFault } from "../declare/prediction.js";
import { CONFIDENCE_HINT, looksLikeChanceOfYes, numberIn } from "../methods/slips.js";
import { type Cells, RowFault } from "./cells.js";
import type { ImportOptions } from "./options.js";

export interface RowForecast {
  predicted: unknown;
  confidence: number;
  /** Undefined if the row has no outcome. */
  actual: unknown;
  warning?: string | undefined;
}

type Columns = Readonly<Record<string, string>>;

/** The way to read each row's forecast and outcome, for the columns that the user named. */
export function forecastReader(cells: Cells, options: ImportOptions): (row: Row) => RowForecast {
  const { probability, prediction = "", confidence = "", tolerance, outcome } = options;
  if (typeof probability === "object") return (row) => byCategory(cells, row, probability, outcome);
  const column = typeof outcome === "string" ? outcome : "";
  const actualOf = <T>(row: Row, read: (row: Row, column: string) => T): T | undefined =>
    cells.text(row, column) === "" ? undefined : read.call(cells, row, column);
  const [yesNo, number] = [cells.yesNo.bind(cells), cells.number.bind(cells)];
  if (probability !== undefined)
    return (row) => ofProbabilities(cells.probability(row, probability), actualOf(row, yesNo));

  const isYesNo = (text: string): boolean => text === "" || cells.yesNoIn(text) !== undefined;
  const allYesNo = cells.table.rows.every((row) => isYesNo(cells.text(row, prediction)));
  // Predictions of 0 and 1 beside an outcome of 2 are counts. Beside "maybe", the outcome is at fault.
  const isCount = (text: string): boolean => !isYesNo(text) && numberIn(text) !== undefined;
  const asksYesNo = allYesNo && !cells.table.rows.some((row) => isCount(cells.text(row, column)));
  return (row) => {
    const sure = cells.probability(row, confidence);
    if (tolerance !== undefined)
      return { predicted: number(row, prediction), confidence: sure, actual: actualOf(row, number) };
    if (asksYesNo) {
      const predicted = yesNo(row, prediction);
      const warning = looksLikeChanceOfYes(predicted, sure)
        ? `${CONFIDENCE_HINT}; if so, import it as the probability`
        : undefined;
      return { predicted, confidence: sure, actual: actualOf(row, yesNo), warning };
    }
    const [predicted, text] = [cells.filled(row, prediction), cells.text(row, column)];
    const twin = sameNumberAmong([predicted], text);
    return { predicted, confidence: sure, actual: twin ?? (text || undefined), warning: twin && respelt(text, twin) };
  };
}

function ofProbabilities(predicted_value: unknown, actual: unknown): RowForecast {
  const fault = predictionFault({ predicted_value });
  if (fault) throw new RowFault(fault.message);
  return { predicted: predicted_value, confidence: impliedConfidence({ predicted_value }) ?? 0, actual };
}

function byCategory(cells: Cells, row: Row, probabilities: Columns, outcome: string | Columns): RowForecast {
  const names = Object.keys(probabilities);
  const predicted = Object.fromEntries(
    Object.entries(probabilities).map(([name, column]) => [name, cells.probability(row, column)]),
  );
  if (typeof outcome === "object") return ofProbabilities(predicted, markedCategory(cells, row, outcome));
  const text = cells.text(row, outcome);
  if (text === "" || names.includes(text)) return ofProbabilities(predicted, text || undefined);
  const isWord = numberIn(text) === undefined && plainName(text) !== "";
  const [alike, second] = names.filter((name) => isWord && plainName(name) === plainName(text));
  const twin = sameNumberAmong(names, text) ?? (second === undefined ? alike : undefined);
  if (twin === undefined) throw new RowFault(`${outcome} must be ${listOf(names.map(show), "or")}, not ${show(text)}`);
  return { ...ofProbabilities(predicted, twin), warning: respelt(text, twin) };
}

function markedCategory(cells: Cells, row: Row, outcomes: Columns): string | undefined {
  const columns = Object.values(outcomes);
  if (columns.every((column) => cells.text(row, column) === "")) return undefined;
  const marked = Object.entries(outcomes).filter(([, column]) => cells.yesNo(row, column));
  if (marked.length !== 1) throw new RowFault(`exactly one of ${listOf(columns)} must be 1, and ${marked.length} are`);
  return marked[0]?.[0];
}

function sameNumberAmong(names: readonly string[], text: string): string | undefined {
  const number = names.includes(text) ? undefined : numberIn(text);
  return number === undefined ? undefined : names.find((name) => numberIn(name) === number);
}

function respelt(outcome: string, predicted: string): string {
  return `the outcome ${show(outcome)} was read as the predicted ${show(predicted)}`;
}
