export { parseTable, type Table } from "./parse.js";
export type { Row } from "./rows.js";
export { csvOf } from "./write.js";
