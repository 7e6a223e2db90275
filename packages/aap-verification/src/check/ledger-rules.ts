// What is said of the rules over many records. The main entry does not load their checks.
import type { RuleInfo } from "@crossfoot/core";

export const RULES = {
  // The links between the protocol's records.
  missingContract: {
    id: "aap/missing-contract",
    severity: "error",
    basis: "standard",
    citation: "AAP criteria 3 and 4",
    summary: "Every verification has its contract",
    explanation:
      "Without the contract, nothing shows what the agent committed to. If the files are only a part of the ledger, audit with --partial.",
  },
  duplicateId: {
    id: "aap/duplicate-id",
    severity: "error",
    basis: "standard",
    citation: "AAP layers 1, 2 and 4, which call their ids unique",
    summary: "No id names two different records",
    explanation:
      "Either a record was changed after it was published, or an id was used again. An identity is named by its agent and version together. Links to a contract of disputed content are not checked.",
  },
  agentMismatch: {
    id: "aap/agent-mismatch",
    severity: "error",
    basis: "standard",
    citation: "Inferred from AAP layer 4, agent_id",
    summary: "A verification names the agent of its contract",
    explanation: "Otherwise one agent gets the credit or the blame for another's action.",
  },
  declaredRisk: {
    id: "aap/declared-risk",
    severity: "error",
    basis: "standard",
    citation: "AAP layer 4, declared_risk",
    summary: "`declared_risk` is the contract's `category`",
    explanation:
      "A risk that is restated once the outcome is known makes a wrong label look accurate. It is the contract's category that counts, not its level.",
  },
  verifiedEarly: {
    id: "aap/verified-before-declared",
    severity: "error",
    basis: "standard",
    citation: "AAP criteria 3 and 4",
    summary: "A verification is no older than its contract",
    explanation:
      "A contract that is declared after its outcome was verified predicts nothing. The times are compared as instants. To verify after expiry is normal.",
  },
  reputationFigure: {
    id: "aap/reputation-figure",
    severity: "error",
    basis: "arithmetic",
    citation: "AAP layer 5, risk_classification_integrity and execution_discipline_index",
    summary: "A reputation's risk integrity and discipline are the shares that its verifications give",
    explanation:
      "Judged only when the ledger holds just as many of the agent's verifications, within the record's window and up to computed_at, as the record counts. A figure passes if any reasonable way of counting gives it.",
  },
  neverVerified: {
    id: "aap/never-verified",
    severity: "warning",
    basis: "judgement",
    citation: "AAP criterion 4",
    summary: "A contract that has expired has a verification",
    explanation:
      "The quiet way to inflate a reputation is to verify only what went well. The standard sets no deadline, so the verification may yet come. `aap reputation` gives such a contract the worst score.",
  },
  verifiedTwice: {
    id: "aap/verified-twice",
    severity: "warning",
    basis: "judgement",
    summary: "A contract is verified once",
    explanation:
      "A second verification can count a success twice or paper over a failure. `aap reputation` counts only the earliest.",
  },
  identicalCopy: {
    id: "aap/identical-copy",
    severity: "warning",
    basis: "judgement",
    summary: "A record is in the ledger once",
    explanation:
      "Copies usually come from exports that overlap, and count once. The order of keys and the formatting make no difference.",
  },
  agentVersion: {
    id: "aap/agent-version",
    severity: "warning",
    basis: "judgement",
    citation: "AAP layer 4, agent_version",
    summary: "A verification names the agent version of its contract",
    explanation:
      "The agent may have been upgraded in between, and then the version that acted is not the one that promised.",
  },
  unknownVersion: {
    id: "aap/unknown-version",
    severity: "warning",
    basis: "judgement",
    citation: "AAP criterion 1",
    summary: "An agent's version is in one of its identities",
    explanation: "A version is known if an identity of the agent has it, as its own or in its change log.",
  },
  missingIdentity: {
    id: "aap/missing-identity",
    severity: "warning",
    basis: "judgement",
    citation: "AAP criterion 1",
    summary: "An agent that makes contracts has an identity",
    explanation: "Said once for each agent, and only of a ledger that holds the identities of others.",
  },
  missingParent: {
    id: "aap/missing-parent",
    severity: "warning",
    basis: "judgement",
    citation: "AAP layer 2, parent_contract_id",
    summary: "A contract's parent is in the ledger",
    explanation: "The parent may be another agent's and be kept elsewhere, so this only warns.",
  },
  matchTarget: {
    id: "aap/match-target",
    severity: "warning",
    basis: "judgement",
    summary: "`match_id` is the contract's `target`",
    explanation: "If both are given and differ, the outcome may be that of another event than the one predicted.",
  },
  contractBounds: {
    id: "aap/contract-bounds",
    severity: "warning",
    basis: "judgement",
    citation: "AAP layer 4, within_contract_bounds",
    summary: "An action that is called within bounds met its triggers and its window",
    explanation:
      "The result came at declared_at plus execution_time_ms. A trigger may have been met after the contract was written, and no record says when the action itself ran, so this only warns.",
  },
  reputationCount: {
    id: "aap/reputation-count",
    severity: "warning",
    basis: "judgement",
    citation: "AAP layer 5, total_verifications",
    summary: "A reputation counts every verification of its period",
    explanation:
      "The ledger holds more of the agent's verifications than the record counts, so its scores may rest on a chosen few. If they cover only a recent period, say so in verification_window.",
  },
  notRecomputable: {
    id: "aap/not-recomputable",
    severity: "info",
    basis: "standard",
    citation: "AAP layer 5",
    summary: "Says which of a reputation's figures could not be recomputed",
    explanation:
      "The standard gives a usable formula only for risk integrity and discipline, and those take all the verifications. The others are recomputed if Crossfoot's methods made them. A figure that is not recomputable is neither confirmed nor wrong.",
  },
  uncheckedLinks: {
    id: "aap/unchecked-links",
    severity: "info",
    basis: "standard",
    citation: "AAP criterion 6",
    summary: "Says how many links lead out of a partial ledger",
    explanation:
      "With --partial, the audit counts a link to an absent record instead of reporting it. Such a link is not confirmed.",
  },
  usableOutcome: {
    id: "aap/outcome",
    severity: "error",
    basis: "arithmetic",
    summary: "An outcome given to `aap settle` can be judged against its contract",
    explanation:
      "It names a known contract that is not settled otherwise, its prediction and actual value are of one type, and its times are possible. If one outcome of a batch is refused, none is written.",
  },

  // What Crossfoot adds: commitments, scores and tables.
  committedPrediction: {
    id: "aap/committed-prediction",
    severity: "error",
    basis: "standard",
    citation: "AAP criteria 3 and 4, and layer 4, predicted_value",
    summary: "A verification states the prediction and the tolerances that its contract committed to",
    explanation:
      "A prediction that changes once the outcome is known turns a miss into a hit. A sealed prediction must hash, with the verification's salt, to the contract's seal. This applies if Crossfoot wrote the contract or judged the outcome.",
  },
  calibrationDelta: {
    id: "aap/calibration-delta",
    severity: "error",
    basis: "arithmetic",
    summary: "`calibration_delta` follows from the method and the history that the verification names",
    explanation:
      "`aap settle` records the method, and the count and a checksum of the agent's earlier calls. If the ledger holds just those calls, the audit recomputes the figure. A difference means that this record or an earlier one was changed, so only an agent's first difference is reported.",
  },
  reputationScore: {
    id: "aap/reputation-score",
    severity: "error",
    basis: "arithmetic",
    summary: "Each figure of a reputation is what the stated methods give",
    explanation:
      "The audit recomputes every figure over the record's period: by the methods that the record names, or by the set of Crossfoot's that at least two of its scores match, or by those of --methods. The efficiency score needs --token-cost.",
  },
  statedPrediction: {
    id: "aap/stated-prediction",
    severity: "warning",
    basis: "judgement",
    summary: "Another tool's contract and verification agree on `predicted_value`",
    explanation:
      "The standard gives a contract no prediction, so another tool may mean something else by that key. `aap reputation` scores the contract's.",
  },
  missingHistory: {
    id: "aap/missing-history",
    severity: "warning",
    basis: "judgement",
    summary: "The ledger holds the earlier calls that a verification was settled after",
    explanation:
      "The calls may have been deleted to hide misses, or may be in a file that was not given. Reported once for each agent, and not with --partial. A checkpoint or an older export can show which it is.",
  },
  lateContract: {
    id: "aap/late-contract",
    severity: "warning",
    basis: "judgement",
    citation: "AAP criterion 3",
    summary: "A contract reaches the ledger within an hour of its `declared_at`",
    explanation:
      "A contract that first appears long after the time that it claims may have been written with the outcome known. The evidence is a later time on an earlier line, its absence from a checkpoint or an older export that holds later times, or a note left by `aap settle`. Imported history makes no such claim.",
  },
  usableDeclaration: {
    id: "aap/declaration",
    severity: "error",
    basis: "arithmetic",
    summary: "A contract given to `aap declare` is of the present, and its prediction can be judged",
    explanation:
      "A contract cannot be changed once it is in the ledger, and one that can never be settled counts against the agent. If one contract of a batch is refused, none is written.",
  },
  usableRow: {
    id: "aap/import-row",
    severity: "error",
    basis: "arithmetic",
    summary: "Each row given to `aap import` has a date, a target, a forecast and a readable outcome",
    explanation:
      "A row that was skipped or guessed at would change the scores, so one bad row stops the import and nothing is written.",
  },
  usableQuestion: {
    id: "aap/question-row",
    severity: "error",
    basis: "arithmetic",
    summary: "Each of the buyer's questions has a target of its own, a closing time and a readable outcome",
    explanation:
      "A row that was skipped or guessed at would change the scores, so one bad row makes the table unusable.",
  },
  contradictedOutcome: {
    id: "aap/contradicted-outcome",
    severity: "error",
    basis: "arithmetic",
    summary: "A verification states the outcome that the buyer's questions give for its target",
    explanation:
      "One of the two is false, and the table is the reader's own. A question that is open or void contradicts nothing, and nor does an inconclusive verification: that call is scored by the table.",
  },

  // Checkpoints, proofs and time stamps.
  rewrittenLedger: {
    id: "aap/rewritten-ledger",
    severity: "error",
    basis: "arithmetic",
    citation: "RFC 6962, section 2.1",
    summary: "A ledger starts with the very lines that a checkpoint or an older export covers",
    explanation:
      "A ledger only grows. A covered line was changed, removed, inserted or moved; reformatting counts as a change, and a change of line ends does not. A checkpoint shows that it happened, and an older export shows where.",
  },
  checkpointSignature: {
    id: "aap/checkpoint-signature",
    severity: "error",
    basis: "standard",
    citation: "C2SP signed-note and tlog-checkpoint",
    summary: "A checkpoint is well formed, and is signed by the given key",
    explanation:
      "Otherwise the checkpoint was changed, or is someone else's. Signatures by other keys, such as those of witnesses, are ignored.",
  },
  inclusionProof: {
    id: "aap/inclusion-proof",
    severity: "error",
    basis: "arithmetic",
    citation: "C2SP tlog-proof, and RFC 6962, section 2.1.1",
    summary: "A proof leads from its record to the root that its checkpoint signs",
    explanation: "Otherwise nothing shows that the record is in the ledger: the record or the proof was changed.",
  },
  timeStamp: {
    id: "aap/time-stamp",
    severity: "error",
    basis: "standard",
    citation: "RFC 3161, section 2.4.2",
    summary:
      "A time stamp is well formed, is of its checkpoint's bytes, and is signed by the certificate that it names",
    explanation:
      "Otherwise the stamp or the checkpoint was changed. A sound stamp from an authority that you do not trust is no error, and proves nothing.",
  },
} satisfies Record<string, RuleInfo>;
