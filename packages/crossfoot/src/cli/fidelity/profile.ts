import { readProfile } from "@crossfoot/fidelity/node";
import { defineCommand, type ExitStatus } from "../command.js";
import { toPrintableJson } from "../output.js";

export default defineCommand({
  summary: "Print a profile, to start your own from",
  description: "NAME is default or strict. Given a file instead, this checks it and prints it as JSON.",
  operands: ["[NAME]"],
  options: {},
  examples: ["crossfoot fidelity profile strict > profile.json"],
  async run([name = "default"], _values, io): Promise<ExitStatus> {
    io.out(toPrintableJson(await readProfile(name)));
    return 0;
  },
});
