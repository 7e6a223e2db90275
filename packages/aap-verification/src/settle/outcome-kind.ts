import { inputKind, type Kind } from "@crossfoot/core";
import { outcomeShape } from "../generated/shapes.js";
import type { Outcome } from "../schema/index.js";

/** The input of `settle`. It is no record of the standard, so `check` does not look for it. */
export const outcomeKind: Kind<Outcome, "aap-outcome"> = inputKind("aap-outcome", "AAP outcome", outcomeShape);
