export type { Scores, ScoreSheet } from "../check/schema/index.js";
export { SCORE_OPTIONS, scoreFidelity, type ScoreOptions, scoreSheets } from "./score.js";
export { sheetsFromCsv, TABLE_OPTIONS, type TableOptions } from "./table.js";
