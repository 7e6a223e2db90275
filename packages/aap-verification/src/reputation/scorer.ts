import { type CrossCheck, type Finding, option, requireOptions } from "@crossfoot/core";
import { runAcross } from "../audit/audit.js";
import { orderOption, tokenCostOption } from "../ledger/options.js";
import { wholeMs } from "../ledger/time.js";
import { methodsOption } from "../methods/defaults.js";
import { audited } from "./audited.js";
import { reportOn, type ReputationOptions, type ReputationReport } from "./report.js";

export interface ReputationScorer extends CrossCheck {
  /** Takes each finding of the run. */
  onFinding: (finding: Finding) => void;
  /** Once the run is over. Throws an `InputError` if the ledger has errors or nothing to score. */
  report(): ReputationReport;
}

const OPTIONS = {
  agent: option.text,
  tokenCost: tokenCostOption,
  from: option.time,
  now: option.time,
  methods: methodsOption,
  order: orderOption,
};

/**
 * `reputationOf` for records that stream in.
 *
 * @example
 * const scorer = reputationScorer({ agent: "frost-watch", tokenCost: 900 });
 * await checkFiles(["ledger/"], { across: scorer, onFinding: scorer.onFinding });
 * console.log(scorer.report().record);
 */
export function reputationScorer(options: ReputationOptions): ReputationScorer {
  requireOptions("reputationScorer", options, OPTIONS);
  const now = wholeMs(options.now);
  return audited(now, options.order, (ledger) => reportOn(ledger, options, now));
}

/**
 * Audits parsed records, and scores one agent on its verified contracts. Throws an `InputError` if the contracts or
 * verifications have errors, or if the agent has none.
 *
 * @example
 * const { record, figures } = reputationOf(records, { agent: "frost-watch", tokenCost: 900 });
 */
export function reputationOf(records: Iterable<unknown>, options: ReputationOptions): ReputationReport {
  requireOptions("reputationOf", options, OPTIONS);
  const now = wholeMs(options.now);
  const scorer = reputationScorer({ ...options, now });
  runAcross(scorer, records, now).forEach(scorer.onFinding);
  return scorer.report();
}
