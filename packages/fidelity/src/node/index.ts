export { readConversations } from "./conversations-file.js";
export { readLabels, readPlan, readProfile, readReviewPolicy, readScoreSheets } from "./input-files.js";
export { LABEL_OPTIONS, type LabelOptions, readLabelledCases } from "./labelled-cases.js";
export { Parties, type PartySource } from "./parties.js";
export { judgeInFolder, type KeptMeasurement, probeInFolder } from "./probe-folder.js";
export { findForgery, gateFile, readJudgements, readRun, readRunFolder } from "./run-folder.js";
export { type ResumeOptions, withKeptVerdicts } from "./verdict-journal.js";
