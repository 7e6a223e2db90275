export { fixtureMode } from "./fixture-mode.js";
export type { HarnessOptions, HarnessRun, Selection } from "./harness.js";
export type { CaseInput, FollowUp, Implementation, Question } from "./protocol.js";
