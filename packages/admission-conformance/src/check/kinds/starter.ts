import { defineKind, type Kind } from "@crossfoot/core";
import { starterShape } from "../../generated/shapes.js";
import { repeatedCase } from "../rules/repeated-case.js";
import { starterDecision, starterReasonCodes } from "../rules/starter-answer.js";
import { starterNotAttempted } from "../rules/starter-coverage.js";
import type { Starter } from "../schema/index.js";
import { explainStarterSlips, guessStarter, recogniseStarter } from "./starter-slips.js";

export const starterKind: Kind<Starter, "vate-starter"> = defineKind<Starter, "vate-starter">({
  id: "vate-starter",
  title: "VATE starter submission",
  shape: starterShape,
  signature: [],
  recognise: recogniseStarter,
  guess: guessStarter,
  explainFaults: explainStarterSlips,
  rules: [repeatedCase, starterDecision, starterReasonCodes, starterNotAttempted],
  checked: ["shape", "each case's outcome, should_execute and reason codes"],
  notChecked: [
    "whether a verifier computed these answers: a pass is no certification",
    "the rest of the corpus: that needs full SUT results (crossfoot vate compare)",
  ],
});
