export { reporters, type Format } from "./formats.js";
export { plainFinding } from "./json.js";
export { decideOutcome } from "./outcome.js";
export type { Conclusion, KindSummary, Reporter, ReporterOptions, Summary } from "./reporter.js";
export { printable, quoteForShell } from "./terminal-text.js";
export { describeFinding, type Paint } from "./text.js";
export { basisOf } from "./wording.js";
