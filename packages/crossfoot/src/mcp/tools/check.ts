import { isArray, type JsonObject, show } from "@crossfoot/core";
import { checkSource, piecesOf, recordsOf } from "@crossfoot/core/read";
import { check, withKinds } from "../../check.js";
import { type KindId, kinds } from "../../standards.js";
import { Tally } from "../tally.js";
import { defineTool, refusal, wrongArgument } from "../tool.js";

const FILE_OR_ADDRESS = /^(?:(?:https?|file):\/\/\S+|(?:[a-z]:)?[^\n{}[\]":]{1,300}\.(?:jsonl?|ndjson|ya?ml))$/i;

export const checkTool = defineTool<{ record: JsonObject | unknown[] | string; as?: KindId }>({
  name: "check",
  title: "Check a record",
  description:
    "Checks the shape and recomputes the figures of a SovereignBench leak report, a Relational Fidelity result, or an AAP or VATE record. Each finding says where, what is right and the likely mistake. Call it on a record that you wrote, fix the errors, and call it again. A pass means that the figures agree with one another, not that they are true.",
  parameters: {
    record: {
      description: "The record, an array of records, or their text as JSON, JSON Lines or YAML. Not a file name.",
      anyOf: [{ type: "object" }, { type: "array", items: {} }, { type: "string" }],
    },
    as: {
      description: "Check as this kind. Leave it out to have the kind told from the record.",
      type: "string",
      enum: kinds.map(({ id }) => id),
    },
  },
  required: ["record"],
  answers: {},
  explainFaults(given, faults) {
    if ("record" in given || check(given).kind === "unknown") return faults;
    return [wrongArgument("", 'the arguments are the record itself; wrap it, as in {"record": {…}}')];
  },
  async run({ record, as }) {
    const tally = new Tally();
    if (typeof record === "string") {
      if (FILE_OR_ADDRESS.test(record.trim())) {
        const message = `${show(record)} names a file, and this server opens none; give its content`;
        return refusal([wrongArgument("record", message)]);
      }
      await addText(tally, record, as);
    } else if (isArray(record)) record.forEach((item, index) => tally.add(check(item, { as }), index));
    else tally.add(check(record, { as }));
    if (tally.empty) return refusal([wrongArgument("record", "record is empty, so there is nothing to check")]);
    return { content: tally.report() };
  },
});

/** Record by record, so that a text with a million findings never holds them all. */
async function addText(tally: Tally, text: string, as: KindId | undefined): Promise<void> {
  const options = withKinds({ as });
  for (const piece of piecesOf(text)) {
    for (const record of await recordsOf(piece)) tally.add(checkSource(record, options));
  }
}
