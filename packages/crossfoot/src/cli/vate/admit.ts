import { digestOf, indentedJson } from "@crossfoot/admission-conformance/canonical";
import { ADMIT_OPTIONS, admitFile } from "@crossfoot/admission-conformance/node";
import type { Admission } from "@crossfoot/admission-conformance/verifier";
import { errorMessage, pickOptions } from "@crossfoot/core";
import { describeFinding } from "@crossfoot/core/report";
import { defineCommand, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { nowFlag } from "../options.js";
import { toPrintableLines } from "../output.js";

export default defineCommand({
  summary: "Allow, attenuate or deny a request, with a signed receipt",
  description:
    "Exits with 0 if the action may go ahead as asked, and with 1 if it is narrowed, denied or needs a new permit. After a narrowing, only the effective_request of --format json may run. A request is admitted once: the replay store remembers it.",
  operands: ["REQUEST"],
  options: {
    ...toFlags(ADMIT_OPTIONS, {
      policy: ["FILE", "what this verifier permits"],
      trustBundle: ["FILE", "whose signatures it accepts"],
      evidence: ["PATH", "a file of evidence or a folder of them; may be repeated"],
      key: ["PATH", "the private key that signs the receipt, or a folder of keys"],
      replayStore: ["DIR", "where used requests and budgets are kept; made if missing"],
      out: ["FILE", "write the receipt here"],
    }),
    force: forceOption,
    now: nowFlag,
    format: { value: "FORMAT", choices: ["text", "json"], help: "json prints the receipt too" },
  },
  examples: [
    "crossfoot vate admit request.json --policy policy.json --trust-bundle trust.json --evidence evidence/ --key keys/verifier.private.jwk --replay-store replay/ --out receipt.json",
  ],
  async run([path = ""], values, io) {
    const admission = await admitFile(path, pickOptions(ADMIT_OPTIONS, values));
    if (admission.error !== undefined) io.say(`crossfoot: ${errorMessage(admission.error)}`);
    for (const fault of admission.faults) [...describeFinding(fault), ""].forEach(io.say);
    io.out(values.format === "json" ? asJson(admission) : asText(admission, values.out));
    return admission.outcome === "allow" ? 0 : 1;
  },
});

function asJson({ outcome, shouldExecute, reasonCodes, summary, effectiveRequest, receipt }: Admission): string {
  return indentedJson({
    outcome,
    should_execute: shouldExecute,
    reason_codes: reasonCodes,
    summary,
    effective_request: effectiveRequest,
    receipt,
    receipt_digest: digestOf(receipt),
  });
}

function asText({ outcome, shouldExecute, reasonCodes, summary }: Admission, out: string | undefined): string {
  const verdict = shouldExecute
    ? outcome === "allow"
      ? "It may go ahead."
      : "It must not go ahead as asked, only as narrowed."
    : "It must not go ahead.";
  const receipt = out === undefined ? "For the signed receipt, give --out FILE." : `The signed receipt is in ${out}.`;
  const lines = [`${outcome}: ${reasonCodes.join(", ")}`, `  ${summary}`, `${verdict} ${receipt}`];
  return toPrintableLines(lines);
}
