import { digestOf, indentedJson } from "@crossfoot/admission-conformance/canonical";
import { admitFile } from "@crossfoot/admission-conformance/node";
import type { Admission } from "@crossfoot/admission-conformance/verifier";
import { errorMessage } from "@crossfoot/core";
import { describeFinding } from "@crossfoot/core/report";
import { timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { linesOf } from "../output.js";

export default defineCommand({
  summary: "Allow, attenuate or deny a request, with a signed receipt",
  description:
    "Exits with 0 if the action may go ahead, as asked or narrowed, and with 1 if it is denied or needs a new permit. A request is admitted once: the replay store remembers it.",
  operands: ["REQUEST"],
  options: {
    policy: { value: "FILE", required: true, help: "what this verifier permits" },
    "trust-bundle": { value: "FILE", required: true, help: "whose signatures it accepts" },
    evidence: {
      value: "PATH",
      required: true,
      multiple: true,
      help: "a file of evidence or a folder of them; may be repeated",
    },
    key: { value: "PATH", required: true, help: "the private key that signs the receipt, or a folder of keys" },
    "replay-store": {
      value: "FOLDER",
      required: true,
      help: "where used requests and budgets are kept; made if missing",
    },
    out: { value: "FILE", help: "write the receipt here" },
    now: { value: "TIME", help: "decide as of this time, not the clock's" },
    format: { value: "FORMAT", choices: ["text", "json"], help: "json prints the receipt too" },
  },
  examples: [
    "crossfoot vate admit request.json --policy policy.json --trust-bundle trust.json --evidence evidence/ --key keys/verifier.private.jwk --replay-store replay/ --out receipt.json",
  ],
  async run([path = ""], values, io) {
    const { policy, "trust-bundle": trustBundle, evidence, key, "replay-store": replayStore, out } = values;
    const now = timeArgument("--now", values.now);
    const warnings: string[] = [];
    const onWarning = (message: string): void => {
      warnings.push(message);
      io.say(`WARNING: ${message}`);
    };
    const admission = await admitFile(path, { policy, trustBundle, evidence, key, replayStore, out, now, onWarning });
    if (admission.error !== undefined) io.say(`crossfoot: ${errorMessage(admission.error)}`);
    for (const fault of admission.faults) [...describeFinding(fault), ""].forEach(io.say);
    io.out(values.format === "json" ? asJson(admission, warnings) : asText(admission, out));
    return admission.shouldExecute ? 0 : 1;
  },
});

function asJson(
  { outcome, shouldExecute, reasonCodes, summary, effectiveRequest, receipt }: Admission,
  warnings: string[],
): string {
  return indentedJson({
    outcome,
    should_execute: shouldExecute,
    reason_codes: reasonCodes,
    summary,
    effective_request: effectiveRequest,
    receipt,
    receipt_digest: digestOf(receipt),
    warnings,
  });
}

function asText({ outcome, shouldExecute, reasonCodes, summary }: Admission, out: string | undefined): string {
  const verdict = shouldExecute
    ? `It may go ahead${outcome === "allow" ? "" : ", as narrowed"}.`
    : "It must not go ahead.";
  const receipt = out === undefined ? "For the signed receipt, give --out FILE." : `The signed receipt is in ${out}.`;
  const lines = [`${outcome}: ${reasonCodes.join(", ")}`, `  ${summary}`, `${verdict} ${receipt}`];
  return linesOf(lines);
}
