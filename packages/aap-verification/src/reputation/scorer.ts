import { countOf, type CrossCheck, type Finding, InputError, show } from "@crossfoot/core";
import { runAcross } from "../audit/audit.js";
import { auditOf } from "../audit/ledger-audit.js";
import { Ledger } from "../ledger/ledger.js";
import { wholeMs } from "../ledger/time.js";
import { reportOn, type ReputationOptions, type ReputationReport } from "./report.js";

export interface ReputationScorer extends CrossCheck {
  /** Takes each finding of the run. */
  onFinding: (finding: Finding) => void;
  /** Once the run is over. Throws an `InputError` if the ledger has errors or nothing to score. */
  report(): ReputationReport;
}

const ERRORS_KEPT = 20;

/**
 * `reputationOf` for records that stream in.
 *
 * @example
 * const scorer = reputationScorer({ agent: "frost-watch", tokenCost: 900 });
 * await checkFiles(["ledger/"], { across: scorer, onFinding: scorer.onFinding });
 * console.log(scorer.report().record);
 */
export function reputationScorer(options: ReputationOptions): ReputationScorer {
  const { agent, tokenCost } = options;
  if (tokenCost !== undefined && !(tokenCost > 0 && Number.isFinite(tokenCost))) {
    throw new InputError(`the token cost must be a number above 0, not ${show(tokenCost)}`);
  }
  const now = wholeMs(options.now);
  const ledger = new Ledger();
  const audit = auditOf(ledger, { now });
  const errors: Finding[] = [];
  let errorCount = 0;
  return {
    ...audit,
    *finish() {
      // Only errors matter here, and placing a warning costs a second reading.
      for (const finding of audit.finish()) if (spoilsScores(finding)) yield finding;
    },
    onFinding(finding) {
      if (spoilsScores(finding) && errorCount++ < ERRORS_KEPT) errors.push(finding);
    },
    report() {
      if (errorCount > 0) {
        const message = `the ledger has ${countOf(errorCount, "error")}, so no scores were computed`;
        throw new InputError(message, { findings: errors, hint: "`crossfoot aap audit` lists all that is wrong." });
      }
      if (ledger.agents.has(agent) && ledger.contracts.firsts.length === 0 && ledger.verifications.firsts.length > 0) {
        throw new InputError("the scores need the contracts too, since only those hold the agent's confidence");
      }
      return reportOn(ledger, options, now);
    },
  };
}

/**
 * Audits parsed records, and scores one agent on its verified contracts. Throws an `InputError` if the contracts or
 * verifications have errors, or if the agent has none.
 *
 * @example
 * const { record, figures } = reputationOf(records, { agent: "frost-watch", tokenCost: 900 });
 */
export function reputationOf(records: Iterable<unknown>, options: ReputationOptions): ReputationReport {
  const now = wholeMs(options.now);
  const scorer = reputationScorer({ ...options, now });
  runAcross(scorer, records, now).forEach(scorer.onFinding);
  return scorer.report();
}

/** The scores rest on neither identities nor earlier reputations, and a wrong reputation is mended by a new one. */
function spoilsScores({ severity, kind }: Finding): boolean {
  return severity === "error" && (kind === "aap-contract" || kind === "aap-verification" || kind === "unknown");
}
