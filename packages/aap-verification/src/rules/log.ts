// The rules on checkpoints and proofs. Their checks are in ../log, which the main entry does not load.
import type { RuleInfo } from "@crossfoot/core";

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

export const logRules: readonly RuleInfo[] = [rewrittenLedger, checkpointSignature, inclusionProof];
