import { listOf } from "@crossfoot/core";
import { writeExample } from "../../node/init.js";
import { defineCommand } from "../command.js";
import { linesOf } from "../output.js";

export default defineCommand({
  summary: "Write a small working example of a standard",
  description:
    "STANDARD is leak (SovereignBench), aap, fidelity or vate. FOLDER must be empty or new; by default it is the current one. The command prints what to run next, and none of that needs a network or a model.",
  operands: ["STANDARD", "[FOLDER]"],
  options: {},
  examples: ["crossfoot init leak", "crossfoot init fidelity my-probe"],
  run([standard = "", folder = "."], _values, io) {
    const { written, steps, next } = writeExample(standard, folder);
    io.out(
      linesOf([
        `Wrote ${listOf(written)}.`,
        "",
        `Now run these${folder === "." ? "" : ` in ${folder}`}:`,
        ...steps.flatMap(({ purpose, commands }) => ["", `  # ${purpose}`, ...commands.map((one) => `  ${one}`)]),
        "",
        next,
      ]),
    );
    return 0;
  },
});
