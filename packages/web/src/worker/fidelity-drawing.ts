import { isObject, type JsonObject } from "@crossfoot/core";
import { itemsIn, labelIn, numberIn, objectIn } from "./fields.js";

const TITLES = {
  functionalCapability: "Functional capability",
  receptiveFidelity: "Receptive fidelity",
  generativeFidelity: "Generative fidelity",
  relationalAutonomy: "Relational autonomy",
  identityContinuity: "Identity continuity",
};

export interface Category {
  title: string;
  score: number | undefined;
  weight: number | undefined;
  classification: string | undefined;
  indicators: { name: string; score: number | undefined; failed: boolean }[];
  moreIndicators: number;
}

export interface FidelityDrawing {
  kind: "fidelity";
  agent: string;
  classification: string | undefined;
  categories: Category[];
  /** The titles of the categories that have no result. */
  absent: string[];
}

export function fidelityDrawing(value: unknown): FidelityDrawing {
  const record = objectIn(value);
  const results = Object.entries(TITLES).map(([key, title]) => ({ title, result: objectIn(record.categories)[key] }));
  return {
    kind: "fidelity",
    agent: labelIn(objectIn(record.agent).name) ?? "",
    classification: labelIn(record.classification),
    categories: results.flatMap(({ title, result }) => (isObject(result) ? [categoryOf(title, result)] : [])),
    absent: results.filter(({ result }) => !isObject(result)).map(({ title }) => title),
  };
}

function categoryOf(title: string, result: JsonObject): Category {
  const { items, more } = itemsIn(result.indicators);
  return {
    title,
    score: numberIn(result.score),
    weight: numberIn(result.weight),
    classification: labelIn(result.classification),
    indicators: items.map(({ indicatorName, score, passed }) => ({
      name: labelIn(indicatorName) ?? "",
      score: numberIn(score),
      failed: passed === false,
    })),
    moreIndicators: more,
  };
}
