export type { LabelOptions } from "../results/labelled.js";
export { readConversations, readReviewPolicy } from "./conversations-file.js";
export { readLabelledCases, readLabels, readPlan, readProfile, readScoreSheets } from "./input-files.js";
export { type Program, type ProgramOptions, type Running, startAgent, startJudge, startUser } from "./parties.js";
export { judgeInFolder, type KeptMeasurement, probeInFolder } from "./probe-folder.js";
export { findForgery, gateFile, readJudgements, readRun, readRunFolder } from "./run-folder.js";
export { type ResumeOptions, withKeptVerdicts } from "./verdict-journal.js";
