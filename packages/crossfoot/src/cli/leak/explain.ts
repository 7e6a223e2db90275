import { explanationText } from "@crossfoot/sovereignbench/explain";
import { explainFiles } from "@crossfoot/sovereignbench/node";
import { integerArgument } from "../arguments.js";
import { defineCommand, formatOption } from "../command.js";
import { linesOf } from "../output.js";
import { listArgument } from "./shared.js";

export default defineCommand({
  summary: "Show what leaked, and which fix would help most",
  description:
    "RUN is a folder that leak measure wrote, its report or its raw records. Groups the leaks by class, shape, tag, place and language, and shows the requests with the surviving characters marked. If the run was made with --keep-outputs, it also shows what the system sent. The output holds the requests' text, so keep it out of CI logs and published files.",
  operands: ["RUN"],
  options: {
    "test-set": { value: "FILE", required: true, help: "the test set that was measured" },
    classes: { value: "A,B", multiple: true, help: "look only at these classes (default: all that were measured)" },
    limit: { value: "N", help: "print at most N requests of each kind (default: 10, or 0 with --out)" },
    out: {
      value: "FILE",
      help: "also write every request to an HTML page that you can filter and search; only you can read it",
    },
    format: formatOption,
  },
  examples: [
    "crossfoot leak explain out --test-set requests.jsonl --classes PERSON",
    "crossfoot leak explain out --test-set requests.jsonl --out leaks.html",
  ],
  async run([run = ""], values, io) {
    const { out, format, "test-set": testSet } = values;
    const limit = integerArgument("--limit", values.limit) ?? (out === undefined ? undefined : 0);
    const explanation = await explainFiles({ run, testSet, out, classes: listArgument(values.classes) });
    io.say("This output holds text from the test set, which may be personal data.");
    if (format === "json") {
      io.out(linesOf([JSON.stringify(explanation)]));
      return 0 as const;
    }
    io.out(explanationText(explanation, { limit, colour: io.colour }));
    const closing =
      out === undefined
        ? "--out FILE writes every request to a page that you can search."
        : `Wrote ${out}, which only you can read. It holds personal data: do not publish it.`;
    io.out(linesOf(["", closing]));
    return 0 as const;
  },
});
