import { findKind } from "../../standards.js";
import { REPORT_PROPERTIES, Tally } from "../tally.js";
import type { Tool } from "../tool.js";

/** Its arguments are the record, so a fault of shape is a verdict like any other. */
export function starterTool(): Tool {
  const starter = findKind("vate-starter");
  return {
    name: "vate_check_starter",
    title: "Check a VATE starter submission",
    description:
      "Compares a verifier's results for one to three of VATE's starter cases with the expected outcome, should_execute and reason codes. results is an array of objects, never a string. A pass is no certification.",
    input: starter.schema,
    output: { type: "object", properties: REPORT_PROPERTIES, required: ["ok", "summary", "findings"] },
    call(given) {
      const tally = new Tally();
      tally.add(starter.check(given));
      return { content: tally.report() };
    },
  };
}
