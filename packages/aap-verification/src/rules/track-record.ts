// The rules on what Crossfoot adds to the records. Their checks are in ../audit.
import type { RuleInfo } from "@crossfoot/core";

export const committedPrediction: RuleInfo = {
  id: "aap/committed-prediction",
  severity: "error",
  basis: "standard",
  citation: "AAP criteria 3 and 4, and layer 4, predicted_value",
  summary: "A verification states the prediction and the tolerances that its contract committed to",
  explanation:
    "A prediction that changes once the outcome is known turns a miss into a hit. A sealed prediction must hash, with the verification's salt, to the contract's seal. This applies if Crossfoot wrote the contract or judged the outcome.",
};

export const statedPrediction: RuleInfo = {
  id: "aap/stated-prediction",
  severity: "warning",
  basis: "judgement",
  summary: "Another tool's contract and verification agree on `predicted_value`",
  explanation:
    "The standard gives a contract no prediction, so another tool may mean something else by that key. `aap reputation` scores the contract's.",
};

export const calibrationDelta: RuleInfo = {
  id: "aap/calibration-delta",
  severity: "error",
  basis: "arithmetic",
  summary: "`calibration_delta` follows from the method and the history that the verification names",
  explanation:
    "`aap settle` records the method, and the count and a checksum of the agent's earlier calls. If the ledger holds just those calls, the audit recomputes the figure. A difference means that this record or an earlier one was changed, so only an agent's first difference is reported.",
};

export const missingHistory: RuleInfo = {
  id: "aap/missing-history",
  severity: "warning",
  basis: "judgement",
  summary: "The ledger holds the earlier calls that a verification was settled after",
  explanation:
    "The calls may have been deleted to hide misses, or may be in a file that was not given. Reported once for each agent, and not with --partial. A checkpoint or an older export can show which it is.",
};

export const lateContract: RuleInfo = {
  id: "aap/late-contract",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 3",
  summary: "A contract reaches the ledger within an hour of its `declared_at`",
  explanation:
    "A contract that first appears long after the time that it claims may have been written with the outcome known. The evidence is a later time on an earlier line, its absence from a checkpoint or an older export that holds later times, or a note left by `aap settle`. Imported history makes no such claim.",
};

export const reputationScore: RuleInfo = {
  id: "aap/reputation-score",
  severity: "error",
  basis: "arithmetic",
  summary: "Each figure of a reputation is what the stated methods give",
  explanation:
    "A reputation record has no room to name its methods. Tell the audit with --methods, and --token-cost for the efficiency score, and it recomputes every figure over the record's period.",
};

export const usableDeclaration: RuleInfo = {
  id: "aap/declaration",
  severity: "error",
  basis: "arithmetic",
  summary: "A contract given to `aap declare` is of the present, and its prediction can be judged",
  explanation:
    "A contract cannot be changed once it is in the ledger, and one that can never be settled counts against the agent. If one contract of a batch is refused, none is written.",
};

export const usableRow: RuleInfo = {
  id: "aap/import-row",
  severity: "error",
  basis: "arithmetic",
  summary: "Each row given to `aap import` has a date, a target of its own, a forecast and a readable outcome",
  explanation:
    "A row that was skipped or guessed at would change the scores, so one bad row stops the import and nothing is written.",
};

export const trackRecordRules: readonly RuleInfo[] = [
  committedPrediction,
  calibrationDelta,
  reputationScore,
  statedPrediction,
  missingHistory,
  lateContract,
  usableDeclaration,
  usableRow,
];
