export { gateFile } from "./gate-file.js";
export { readLabels } from "./labels-file.js";
export { readProfile } from "./profile-file.js";
export { readJudgements, readRun, RunFolder } from "./run-folder.js";
export { readScoreSheets } from "./score-file.js";
