import { readProfile } from "@crossfoot/fidelity/node";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "Print a profile, to start your own from",
  description: "NAME is default or strict. Given a file instead, this checks it and prints it as JSON.",
  operands: ["[NAME]"],
  options: {},
  examples: ["crossfoot fidelity profile strict > profile.json"],
  run: async ([name = "default"]) => ({ json: await readProfile(name) }),
});
