export type { Scores, ScoreSheet } from "../check/schema/index.js";
export { sheetsFromCsv } from "./table.js";
export { scoreFidelity, type ScoreOptions } from "./score.js";
export type { TableOptions } from "./table.js";
