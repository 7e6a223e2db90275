import type { Rule } from "@crossfoot/core";
import type { Contract } from "../schema/index.js";

export const confidenceBand: Rule<Contract> = {
  id: "aap/confidence-band",
  severity: "error",
  basis: "arithmetic",
  citation: "AAP layer 2, confidence_band",
  summary: "lower ≤ point_estimate ≤ upper",
  explanation:
    "A band that leaves out its own estimate commits to nothing. The figures are the agent's declaration, so --fix leaves them alone.",
  check({ confidence_band: { lower, upper, point_estimate } }, context) {
    // A computed bound such as 0.1 + 0.2 carries floating-point dust.
    const dust = 1e-12;
    if (lower > upper + dust) {
      const message = `lower (${lower}) is above upper (${upper}); the bounds may be swapped`;
      context.report({ pointer: "/confidence_band", message });
    } else if (point_estimate < lower - dust || point_estimate > upper + dust) {
      const message = `point_estimate ${point_estimate} lies outside its own band, ${lower} to ${upper}`;
      context.report({ pointer: "/confidence_band/point_estimate", message, actual: point_estimate });
    }
  },
};
