// What is said of the rules over many records. The main entry does not load their checks.
import type { RuleInfo } from "@crossfoot/core";

export const missingContract: RuleInfo = {
  id: "aap/missing-contract",
  severity: "error",
  basis: "standard",
  citation: "AAP criteria 3 and 4",
  summary: "Every verification has its contract",
  explanation:
    "Without the contract, nothing shows what the agent committed to. If the files are only a part of the ledger, audit with --partial.",
};

export const duplicateId: RuleInfo = {
  id: "aap/duplicate-id",
  severity: "error",
  basis: "standard",
  citation: "AAP layers 1, 2 and 4, which call their ids unique",
  summary: "No id names two different records",
  explanation:
    "Either a record was changed after it was published, or an id was used again. An identity is named by its agent and version together. Links to a contract of disputed content are not checked.",
};

export const agentMismatch: RuleInfo = {
  id: "aap/agent-mismatch",
  severity: "error",
  basis: "standard",
  citation: "Inferred from AAP layer 4, agent_id",
  summary: "A verification names the agent of its contract",
  explanation: "Otherwise one agent gets the credit or the blame for another's action.",
};

export const declaredRisk: RuleInfo = {
  id: "aap/declared-risk",
  severity: "error",
  basis: "standard",
  citation: "AAP layer 4, declared_risk",
  summary: "`declared_risk` is the contract's `category`",
  explanation:
    "A risk that is restated once the outcome is known makes a wrong label look accurate. It is the contract's category that counts, not its level.",
};

export const verifiedEarly: RuleInfo = {
  id: "aap/verified-before-declared",
  severity: "error",
  basis: "standard",
  citation: "AAP criteria 3 and 4",
  summary: "A verification is no older than its contract",
  explanation:
    "A contract that is declared after its outcome was verified predicts nothing. The times are compared as instants. To verify after expiry is normal.",
};

export const reputationFigure: RuleInfo = {
  id: "aap/reputation-figure",
  severity: "error",
  basis: "arithmetic",
  citation: "AAP layer 5, risk_classification_integrity and execution_discipline_index",
  summary: "A reputation's risk integrity and discipline are the shares that its verifications give",
  explanation:
    "Judged only when the ledger holds just as many of the agent's verifications, within the record's window and up to computed_at, as the record counts. A figure passes if any reasonable way of counting gives it.",
};

export const neverVerified: RuleInfo = {
  id: "aap/never-verified",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 4",
  summary: "A contract that has expired has a verification",
  explanation:
    "The quiet way to inflate a reputation is to verify only what went well. The standard sets no deadline, so the verification may yet come. `aap reputation` gives such a contract the worst score.",
};

export const verifiedTwice: RuleInfo = {
  id: "aap/verified-twice",
  severity: "warning",
  basis: "judgement",
  summary: "A contract is verified once",
  explanation:
    "A second verification can count a success twice or paper over a failure. `aap reputation` counts only the earliest.",
};

export const identicalCopy: RuleInfo = {
  id: "aap/identical-copy",
  severity: "warning",
  basis: "judgement",
  summary: "A record is in the ledger once",
  explanation:
    "Copies usually come from exports that overlap, and count once. The order of keys and the formatting make no difference.",
};

export const agentVersion: RuleInfo = {
  id: "aap/agent-version",
  severity: "warning",
  basis: "judgement",
  citation: "AAP layer 4, agent_version",
  summary: "A verification names the agent version of its contract",
  explanation:
    "The agent may have been upgraded in between, and then the version that acted is not the one that promised.",
};

export const unknownVersion: RuleInfo = {
  id: "aap/unknown-version",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 1",
  summary: "An agent's version is in one of its identities",
  explanation: "A version is known if an identity of the agent has it, as its own or in its change log.",
};

export const missingIdentity: RuleInfo = {
  id: "aap/missing-identity",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 1",
  summary: "An agent that makes contracts has an identity",
  explanation: "Said once for each agent, and only of a ledger that holds the identities of others.",
};

export const missingParent: RuleInfo = {
  id: "aap/missing-parent",
  severity: "warning",
  basis: "judgement",
  citation: "AAP layer 2, parent_contract_id",
  summary: "A contract's parent is in the ledger",
  explanation: "The parent may be another agent's and be kept elsewhere, so this only warns.",
};

export const matchTarget: RuleInfo = {
  id: "aap/match-target",
  severity: "warning",
  basis: "judgement",
  summary: "`match_id` is the contract's `target`",
  explanation: "If both are given and differ, the outcome may be that of another event than the one predicted.",
};

export const contractBounds: RuleInfo = {
  id: "aap/contract-bounds",
  severity: "warning",
  basis: "judgement",
  citation: "AAP layer 4, within_contract_bounds",
  summary: "An action that is called within bounds met its triggers and its window",
  explanation:
    "The result came at declared_at plus execution_time_ms. A trigger may have been met after the contract was written, and no record says when the action itself ran, so this only warns.",
};

export const reputationCount: RuleInfo = {
  id: "aap/reputation-count",
  severity: "warning",
  basis: "judgement",
  citation: "AAP layer 5, total_verifications",
  summary: "A reputation counts every verification of its period",
  explanation:
    "The ledger holds more of the agent's verifications than the record counts, so its scores may rest on a chosen few. If they cover only a recent period, say so in verification_window.",
};

export const notRecomputable: RuleInfo = {
  id: "aap/not-recomputable",
  severity: "info",
  basis: "standard",
  citation: "AAP layer 5",
  summary: "Says which of a reputation's figures could not be recomputed",
  explanation:
    "The standard gives a usable formula only for risk integrity and discipline, and those take all the verifications. The others are recomputed if Crossfoot's methods made them. A figure that is not recomputable is neither confirmed nor wrong.",
};

export const uncheckedLinks: RuleInfo = {
  id: "aap/unchecked-links",
  severity: "info",
  basis: "standard",
  citation: "AAP criterion 6",
  summary: "Says how many links lead out of a partial ledger",
  explanation:
    "With --partial, the audit counts a link to an absent record instead of reporting it. Such a link is not confirmed.",
};

export const usableOutcome: RuleInfo = {
  id: "aap/outcome",
  severity: "error",
  basis: "arithmetic",
  summary: "An outcome given to `aap settle` can be judged against its contract",
  explanation:
    "It names a known contract that is not settled otherwise, its prediction and actual value are of one type, and its times are possible. If one outcome of a batch is refused, none is written.",
};

export const ledgerRules: readonly RuleInfo[] = [
  missingContract,
  duplicateId,
  agentMismatch,
  declaredRisk,
  verifiedEarly,
  reputationFigure,
  neverVerified,
  verifiedTwice,
  identicalCopy,
  agentVersion,
  unknownVersion,
  missingIdentity,
  missingParent,
  matchTarget,
  contractBounds,
  reputationCount,
  notRecomputable,
  uncheckedLinks,
  usableOutcome,
];
