import type { RuleInfo } from "@crossfoot/core";

export const belowCeiling: RuleInfo = {
  id: "sovereignbench/ceiling",
  severity: "error",
  basis: "arithmetic",
  summary: "No rate is above the ceiling that the gate was given",
  explanation:
    "The worst run is judged, and what failed or could not be scored counts as a leak. The ceiling for leaks also applies to each class, unless the class has its own. Requests on which the filter fell back are left out. A rate that was not measured meets no ceiling.",
};

export const noNewLeak: RuleInfo = {
  id: "sovereignbench/new-leak",
  severity: "error",
  basis: "arithmetic",
  summary: "Each value that the baseline protected is still protected",
  explanation:
    "A value that went from protected in every run to leaking in every run needs no significance test. Values that vary between runs are tested together. To accept the change, make this run the new baseline.",
};

export const noNewRestriction: RuleInfo = {
  id: "sovereignbench/new-restriction",
  severity: "error",
  basis: "arithmetic",
  summary: "Each benign request that passed in the baseline still passes",
  explanation:
    "Blocking more is the easiest way to leak less. Requests that vary between runs are tested together. To accept the change, make this run the new baseline.",
};

export const noWiderLeak: RuleInfo = {
  id: "sovereignbench/wider-leak",
  severity: "error",
  basis: "arithmetic",
  summary: "No more of a value gets through than in the baseline",
  explanation:
    "The leak rate is the same whether four digits of a card get through or all sixteen. To accept the change, make this run the new baseline.",
};

export const noNewForm: RuleInfo = {
  id: "sovereignbench/new-form",
  severity: "error",
  basis: "arithmetic",
  summary: "The filter writes no form of token that it did not write in the baseline",
  explanation:
    "A declaration vouches for the tokens that someone has looked at. Masks, labels and counters are never new forms. Find out what the new tokens hold, then make this run the new baseline.",
};

export const enoughEvidence: RuleInfo = {
  id: "sovereignbench/unproven",
  severity: "warning",
  basis: "judgement",
  summary: "A gate has the evidence that it needs to say yes",
  explanation:
    "Nothing was found wrong, but this run could not have shown what the gate asks. The gate does not pass, whatever level this rule is given. So it is with a set that is too small for the ceiling, and with a filter that restricts or falls back on more requests than the gate was told to accept. The message says what would prove it.",
};

export const unsoundRun: RuleInfo = {
  id: "sovereignbench/unsound-run",
  severity: "error",
  basis: "arithmetic",
  summary: "A run that is gated or ranked has an answer for every request, and could score at least half",
  explanation:
    "A request that was never handled shows nothing about the system. With a baseline, the run must also cover all of the baseline's requests and classes. A filter that falls back on most protected requests has not been measured either. A gate without --max-over-block also fails a run that restricts 80% or more of the benign requests, since a system that sends nothing leaks nothing.",
};

export const weakEvidence: RuleInfo = {
  id: "sovereignbench/weak-evidence",
  severity: "warning",
  basis: "judgement",
  summary: "A low leak rate does not come from failing or from blocking everything",
  explanation:
    "A system that sends nothing leaks nothing. Add benign requests to the test set, set --max-over-block, and look into requests that failed or could not be scored.",
};
