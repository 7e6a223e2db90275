export { type Outcomes, parseOutcomes } from "../../measure/records.js";
export { explainLeaks, type ExplainOptions } from "./explain.js";
export { describeGroup, type GroupKind, type LeakGroup } from "./groups.js";
export { explanationPage } from "./page.js";
export { explanationText, type TextOptions } from "./text.js";
export type { ExplainedRequest, ExplainedValue, Explanation } from "./explain.js";
