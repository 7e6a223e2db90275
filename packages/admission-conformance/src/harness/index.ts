export { fixtureMode } from "./fixture-mode.js";
export type { HarnessRun } from "./harness.js";
export type { CaseInput, FollowUp, Implementation, Question } from "./protocol.js";
