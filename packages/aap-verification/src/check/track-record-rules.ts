// The rules on what Crossfoot adds: commitments, scores, checkpoints and stamps. The main entry does not load their checks.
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
    "The audit recomputes every figure over the record's period: by the methods that the record names, or by the set of Crossfoot's that at least two of its scores match, or by those of --methods. The efficiency score needs --token-cost.",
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
  summary: "Each row given to `aap import` has a date, a target, a forecast and a readable outcome",
  explanation:
    "A row that was skipped or guessed at would change the scores, so one bad row stops the import and nothing is written.",
};

export const usableQuestion: RuleInfo = {
  id: "aap/question-row",
  severity: "error",
  basis: "arithmetic",
  summary: "Each of the buyer's questions has a target of its own, a closing time and a readable outcome",
  explanation: "A row that was skipped or guessed at would change the scores, so one bad row makes the table unusable.",
};

export const contradictedOutcome: RuleInfo = {
  id: "aap/contradicted-outcome",
  severity: "error",
  basis: "arithmetic",
  summary: "A verification states the outcome that the buyer's questions give for its target",
  explanation:
    "One of the two is false, and the table is the reader's own. A question that is open or void contradicts nothing, and nor does an inconclusive verification: that call is scored by the table.",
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
  usableQuestion,
  contradictedOutcome,
];

export const rewrittenLedger: RuleInfo = {
  id: "aap/rewritten-ledger",
  severity: "error",
  basis: "arithmetic",
  citation: "RFC 6962, section 2.1",
  summary: "A ledger starts with the very lines that a checkpoint or an older export covers",
  explanation:
    "A ledger only grows. A covered line was changed, removed, inserted or moved; reformatting counts as a change, and a change of line ends does not. A checkpoint shows that it happened, and an older export shows where.",
};

export const checkpointSignature: RuleInfo = {
  id: "aap/checkpoint-signature",
  severity: "error",
  basis: "standard",
  citation: "C2SP signed-note and tlog-checkpoint",
  summary: "A checkpoint is well formed, and is signed by the given key",
  explanation:
    "Otherwise the checkpoint was changed, or is someone else's. Signatures by other keys, such as those of witnesses, are ignored.",
};

export const inclusionProof: RuleInfo = {
  id: "aap/inclusion-proof",
  severity: "error",
  basis: "arithmetic",
  citation: "C2SP tlog-proof, and RFC 6962, section 2.1.1",
  summary: "A proof leads from its record to the root that its checkpoint signs",
  explanation: "Otherwise nothing shows that the record is in the ledger: the record or the proof was changed.",
};

export const timeStamp: RuleInfo = {
  id: "aap/time-stamp",
  severity: "error",
  basis: "standard",
  citation: "RFC 3161, section 2.4.2",
  summary: "A time stamp is well formed, is of its checkpoint's bytes, and is signed by the certificate that it names",
  explanation:
    "Otherwise the stamp or the checkpoint was changed. A sound stamp from an authority that you do not trust is no error, and proves nothing.",
};

export const logRules: readonly RuleInfo[] = [rewrittenLedger, checkpointSignature, inclusionProof, timeStamp];
