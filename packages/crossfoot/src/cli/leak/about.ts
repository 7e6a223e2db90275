import { writeAbout } from "@crossfoot/sovereignbench/node";
import { defineCommand, forceOption } from "../command.js";

export default defineCommand({
  summary: "Write an about file for you to fill in",
  description:
    "A report that you publish must say which system was measured, on what and by whom. Replace each TODO in the file, then pass it to leak measure --about. You do not need one to get figures.",
  options: {
    out: { value: "FILE", help: "where to write (default: about.json)" },
    force: forceOption,
    testSet: { value: "FILE", help: "fill in the name and languages of this test set" },
  },
  examples: ["crossfoot leak about --test-set requests.jsonl"],
  async run(_operands, { out = "about.json", testSet, force }) {
    await writeAbout(out, { testSet, force });
    return { lines: [`Wrote ${out}. Replace each TODO in it, then pass it to leak measure --about.`] };
  },
});
