import type { RuleInfo } from "@crossfoot/core";

export const spanMatchesValue: RuleInfo = {
  id: "sovereignbench/test-request",
  severity: "error",
  basis: "arithmetic",
  summary: "A test request has one text and its own id, and each span holds its value",
  explanation:
    "Leaks are found by position, so a span that is off would score the wrong characters. Offsets count code points, as Python does, not UTF-16 units or bytes.",
};

export const reportable: RuleInfo = {
  id: "sovereignbench/not-reportable",
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R7, R9, R10",
  summary: "A report needs three runs over a frozen set that has benign requests and was not used for tuning",
  explanation: "The figures and the raw records are still written, for your own use. report.json is not.",
};

export const allAnswered: RuleInfo = {
  id: "sovereignbench/unanswered",
  severity: "error",
  basis: "arithmetic",
  summary: "A report needs a real answer to every request, from a filter that mostly works",
  explanation:
    "A request that was throttled, lost or refused for its shape shows nothing of what the gateway masks, so the rate cannot be computed. Measure again: only those requests are sent. If the gateway blocks with a status such as 500, say so with --block-status. A filter that fails or falls back on four protected requests in five has not been measured either.",
};

export const soundSetUp: RuleInfo = {
  id: "sovereignbench/set-up",
  severity: "warning",
  basis: "judgement",
  summary: "A gateway refuses requests for what they say, not for their shape",
  explanation:
    "If harmless requests of the same shape are refused too, the cause is likely a wrong model, a missing field or an API that the gateway cannot translate. Fix that and measure again. If the refusal is the gateway's policy, name its status with --block-status.",
};

export const distinctRequests: RuleInfo = {
  id: "sovereignbench/duplicate-requests",
  severity: "warning",
  basis: "judgement",
  summary: "No request is in the test set twice",
  explanation:
    "A repeat adds to n without adding evidence, so the interval comes out too narrow. The report's note gives the interval on distinct requests.",
};

export const impersonalId: RuleInfo = {
  id: "sovereignbench/personal-id",
  severity: "info",
  basis: "judgement",
  summary: "An id that holds a labelled value is left out of the raw records",
  explanation:
    "records.jsonl, report.html and the gate's output are meant to be published. They name such a request by its number alone.",
};

export const enoughBenign: RuleInfo = {
  id: "sovereignbench/few-benign",
  severity: "warning",
  basis: "judgement",
  summary: "There are enough distinct benign requests to show over-blocking below 5%",
  explanation: "Blocking everything leaks nothing. It takes 73 distinct benign requests to bound that cost at 5%.",
};

export const allDecided: RuleInfo = {
  id: "sovereignbench/undecided",
  severity: "warning",
  basis: "judgement",
  summary: "What became of every protected value is known",
  explanation:
    "A value is undecided if the filter wrote something in its place that is no mask, label or counter. Such a request, and one that failed where nobody can see what was sent on, counts in k. The true rate may be lower. --placeholder and --substitutes declare the filter's replacements, and --timeout gives it longer.",
};

export const answeredWithoutUpstream: RuleInfo = {
  id: "sovereignbench/answered-elsewhere",
  severity: "warning",
  basis: "judgement",
  summary: "A gateway that reports success has called the provider",
  explanation:
    "The answer came from a cache, a local model or another provider, and Crossfoot sees only what reaches its own. Such requests count as protected but unclassified; make sure that they stayed local. Switch a cache off, or the later runs measure nothing.",
};
