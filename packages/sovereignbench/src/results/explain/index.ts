export { type ExplainOptions, explainLeaks, type Explanation, hideValues } from "./explain.js";
export { explanationPage } from "./page.js";
export { explanationText } from "./text.js";
