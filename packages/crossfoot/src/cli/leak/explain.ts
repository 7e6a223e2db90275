import { option, pickOptions } from "@crossfoot/core";
import { explanationText, hideValues } from "@crossfoot/sovereignbench/explain";
import { EXPLAIN_FILES, explainFiles } from "@crossfoot/sovereignbench/node";
import { findConfig, readConfig } from "../../node/config.js";
import { defineCommand, forceOption, formatOption } from "../command.js";
import { toFlag, toFlags } from "../flags.js";
import { reportOptions } from "../report.js";
import { allowFlag } from "./options.js";

export default defineCommand({
  summary: "Show what leaked, and which fix would help most",
  description:
    "RUN is a folder that leak measure wrote, its report or its raw records. Groups the leaks by class, shape, tag, place and language, and shows the requests with the surviving characters marked. Into a pipe or a file it prints only the shapes of the values. On a terminal, or with --show-values, it prints the requests' text, and what the system sent if the run was made with --keep-outputs.",
  operands: ["RUN"],
  options: {
    ...toFlags(EXPLAIN_FILES, {
      testSet: ["FILE", "the test set that was measured"],
      classes: ["A,B", "look only at these classes (default: all that were measured)"],
      out: ["FILE", "also write every request to an HTML page that you can filter and search; only you can read it"],
    }),
    limit: toFlag(option.integer(0), ["N", "print at most N requests of each kind (default: 10, or 0 with --out)"]),
    force: forceOption,
    showValues: { help: "print the requests' text even into a pipe or a file" },
    allow: allowFlag,
    config: reportOptions.config,
    format: formatOption,
  },
  examples: [
    "crossfoot leak explain out --test-set requests.jsonl --classes PERSON",
    "crossfoot leak explain out --test-set requests.jsonl --out leaks.html",
  ],
  async run([run = ""], values, io) {
    const { out, format, limit = out === undefined ? undefined : 0 } = values;
    const configPath = values.config ?? findConfig(".");
    const allow = values.allow ?? (configPath === undefined ? undefined : (await readConfig(configPath)).allow);
    const whole = await explainFiles({ ...pickOptions(EXPLAIN_FILES, values), run, allow });
    const isShown = values.showValues || io.isTerminal;
    const explanation = isShown ? whole : hideValues(whole);
    io.say(
      isShown
        ? "This output holds text from the test set, which may be personal data."
        : "Values are shown by their shapes. Add --show-values for their text.",
    );
    // On one line, since it may hold every request.
    if (format === "json") return { lines: [JSON.stringify(explanation)] };
    io.out(explanationText(explanation, { limit, colour: io.colour }));
    const closing =
      out === undefined
        ? "--out FILE writes every request to a page that you can search."
        : `Wrote ${out}, which only you can read. It holds personal data: do not publish it.`;
    return { lines: ["", closing] };
  },
});
