import { readProfile } from "@crossfoot/fidelity/node";
import { claimAsMarkdown, conformanceClaim } from "@crossfoot/fidelity/profile";
import { defineCommand } from "../command.js";
import { profileOption } from "./options.js";

export default defineCommand({
  summary: "Print the conformance claim of §7.2 from a profile",
  description:
    "The level and the indicators come from the profile's claim. Without one, they are those of a probe with a full plan. The claim is yours to make: nothing here verifies it.",
  operands: ["[PROFILE]"],
  options: {
    profile: profileOption,
    format: { value: "FORMAT", choices: ["text", "markdown", "json"], help: "how to print; text is Markdown" },
  },
  examples: ["crossfoot fidelity claim --profile profile.yaml > CONFORMANCE.md"],
  async run([operand], values) {
    const claim = conformanceClaim(await readProfile(values.profile ?? operand ?? "default"));
    return { json: claim, lines: claimAsMarkdown(claim).trimEnd().split("\n") };
  },
});
