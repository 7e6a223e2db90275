// Reads the forecast and the outcome in a row, in whichever form the table has them.
import { formatList, toPlainName, show } from "@crossfoot/core";
import { addUp } from "@crossfoot/core/figures";
import {
  CONFIDENCE_HINT,
  findPredictionFault,
  inferConfidence,
  looksLikeChanceOfYes,
  parseNumber,
} from "../../check/prediction.js";
import { parseYesNo, type Row, RowFault, type Table } from "../table.js";
import type { Columns, ImportOptions } from "./options.js";

export interface RowForecast {
  predicted: unknown;
  confidence: number;
  /** Undefined while the question is open, and null if it is void. */
  actual: unknown;
  warning: string | undefined;
}

const DRAW = /^(draw|tie|x|d)$/i;

export class ForecastReader {
  /** The outcome's column, if it has just one. */
  private readonly column: string;
  private readonly columns: readonly string[];
  private readonly voids: ReadonlySet<string | number>;
  private readonly asksYesNo: boolean;

  /** `openAgain` gives the same table from its start. */
  constructor(
    private readonly table: Table,
    private readonly options: ImportOptions,
    openAgain: () => Table,
  ) {
    const { outcome, prediction, tolerance } = options;
    this.column = typeof outcome === "string" ? outcome : "";
    this.columns = options.scores ?? (typeof outcome === "object" ? Object.values(outcome) : [this.column]);
    this.voids = new Set(options.void?.map(normalise));
    this.asksYesNo = prediction !== undefined && tolerance === undefined && this.isAllYesNo(openAgain(), prediction);
  }

  read(row: Row): RowForecast {
    const { table } = this;
    const { probability, odds } = this.options;
    if (typeof probability === "string") return toForecast(table.probability(row, probability), this.readYesNo(row));
    const readChance = (column: string): number => table.probability(row, column);
    const chances = probability ? mapColumns(probability, readChance) : odds && this.readOdds(row, odds);
    if (!chances) return this.readPlainAnswer(row);
    const isYesNo = odds && Object.keys(odds).sort().join() === "no,yes" && typeof this.options.outcome !== "object";
    return isYesNo ? toForecast(chances.yes, this.readYesNo(row)) : this.readCategories(row, chances);
  }

  /** Predictions of 0 and 1 beside an outcome of 2 are counts. Beside "maybe", the outcome is at fault. */
  private isAllYesNo(table: Table, prediction: string): boolean {
    let isAll = true;
    table.forEachRow((row) => {
      const [predicted, actual] = [table.text(row, prediction), table.text(row, this.column)];
      const isCount = parseYesNo(actual) === undefined && parseNumber(actual) !== undefined && !this.isVoid(actual);
      if (isCount || (predicted !== "" && parseYesNo(predicted) === undefined)) isAll = false;
    });
    return isAll;
  }

  /** The inverse odds add up to more than 1 by the bookmaker's margin, which is taken off in proportion. */
  private readOdds(row: Row, odds: Columns): Record<string, number> {
    const inverses = mapColumns(odds, (column) => {
      const price = this.table.number(row, column);
      return price >= 1 ? 1 / price : this.table.refuse(row, column, "decimal odds, which are 1 or more");
    });
    const total = addUp(Object.values(inverses));
    return mapColumns(inverses, (inverse) => Number((inverse / total).toPrecision(15)));
  }

  private readPlainAnswer(row: Row): RowForecast {
    const { table } = this;
    const { prediction = "", confidence: column = "", tolerance, scores } = this.options;
    const confidence = table.probability(row, column);
    if (tolerance !== undefined) {
      const actual = this.readOutcome(row, () => table.number(row, this.column));
      return { predicted: table.number(row, prediction), confidence, actual, warning: undefined };
    }
    if (this.asksYesNo || scores) {
      const predicted = table.yesNo(row, prediction);
      const isSlip = looksLikeChanceOfYes(predicted, confidence);
      const warning = isSlip ? `${CONFIDENCE_HINT}; if so, import it as the probability` : undefined;
      return { predicted, confidence, actual: this.readYesNo(row), warning };
    }
    const predicted = table.filled(row, prediction);
    const actual = this.readOutcome(row, (text) => findSameNumber([predicted], text) ?? text);
    return { predicted, confidence, actual, warning: this.describeRespelling(row, actual) };
  }

  private readCategories(row: Row, predicted: Record<string, number>): RowForecast {
    const { outcome, scores } = this.options;
    const names = Object.keys(predicted);
    if (typeof outcome === "object") return toForecast(predicted, this.readMarkedCategory(row, outcome));
    if (scores) {
      const draw = names.length === 3 ? (names.find((name) => DRAW.test(name)) ?? names[1]) : undefined;
      const [win, loss] = names.filter((name) => name !== draw);
      return toForecast(predicted, this.readScores(row, [win, draw, loss]));
    }
    const actual = this.readOutcome(row, (text) => {
      if (names.includes(text)) return text;
      const isWord = parseNumber(text) === undefined && toPlainName(text) !== "";
      const [alike, second] = names.filter((name) => isWord && toPlainName(name) === toPlainName(text));
      const twin = findSameNumber(names, text) ?? (second === undefined ? alike : undefined);
      return twin ?? this.table.refuse(row, this.column, formatList(names.map(show), "or"));
    });
    return toForecast(predicted, actual, this.describeRespelling(row, actual));
  }

  private readYesNo(row: Row): boolean | null | undefined {
    if (this.options.scores) return this.readScores(row, [true, undefined, false]);
    const wanted = "1 or 0, true or false, yes or no, or a value that you state to be void";
    return this.readOutcome(row, (text) => parseYesNo(text) ?? this.table.refuse(row, this.column, wanted));
  }

  private readScores<T>(row: Row, [win, draw, loss]: readonly T[]): T | null | undefined {
    return this.readOutcome(row, () => {
      const [first = 0, second = 0] = this.columns.map((column) => this.table.number(row, column));
      if (first !== second) return first > second ? win : loss;
      if (this.isVoid("tie")) return null;
      if (draw !== undefined) return draw;
      throw new RowFault(`${formatList(this.columns)} are equal; add a category for a draw, or state "tie" to be void`);
    });
  }

  private readMarkedCategory(row: Row, outcomes: Columns): string | null | undefined {
    return this.readOutcome(row, () => {
      const marked = Object.entries(outcomes).filter(([, column]) => this.table.yesNo(row, column));
      if (marked.length !== 1)
        throw new RowFault(`exactly one of ${formatList(this.columns)} must be 1, and ${marked.length} are`);
      return marked[0]?.[0];
    });
  }

  /** Undefined while the outcome's cells are empty, and null if one says void. `read` gets the text of the first. */
  private readOutcome<T>(row: Row, read: (text: string) => T): T | null | undefined {
    const texts = this.columns.map((column) => this.table.text(row, column));
    if (texts.every((text) => text === "")) return undefined;
    return texts.some((text) => this.isVoid(text)) ? null : read(texts[0] ?? "");
  }

  private isVoid(text: string): boolean {
    return this.voids.size > 0 && this.voids.has(normalise(text));
  }

  private describeRespelling(row: Row, actual: unknown): string | undefined {
    const text = this.table.text(row, this.column);
    if (typeof actual !== "string" || actual === text) return undefined;
    return `the outcome ${show(text)} was read as the predicted ${show(actual)}`;
  }
}

/** So that 0.5 is also 0,50, and void is also VOID. */
function normalise(text: string): string | number {
  return parseNumber(text.replace(/^0,/, "0.")) ?? text.toLowerCase();
}

function mapColumns<T>(columns: Readonly<Record<string, T>>, read: (column: T) => number): Record<string, number> {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, read(column)]));
}

function toForecast(predicted_value: unknown, actual: unknown, warning?: string): RowForecast {
  const fault = findPredictionFault({ predicted_value });
  if (fault) throw new RowFault(fault.message);
  return { predicted: predicted_value, confidence: inferConfidence({ predicted_value }) ?? 0, actual, warning };
}

function findSameNumber(names: readonly string[], text: string): string | undefined {
  const number = parseNumber(text);
  return number === undefined ? undefined : names.find((name) => parseNumber(name) === number);
}
