import type { Remark, Rule, RuleContext } from "@crossfoot/core";
import { wrongClasses, wrongPassFlags, wrongScores, wrongWeights } from "../profile/differences.js";
import { asProfile, EMBEDDED_PROFILE, embeddedProfile, extensionOf } from "../profile/sources.js";
import type { FidelityResult, Profile } from "../schema/index.js";

function reportNew(remarks: readonly Remark[], context: RuleContext): void {
  for (const remark of remarks) {
    const named = context.findings.some(({ pointer, severity }) => pointer === remark.pointer && severity === "error");
    if (!named) context.report(remark);
  }
}

export const unreadableProfile: Rule<FidelityResult> = {
  id: "fidelity/unreadable-profile",
  severity: "warning",
  basis: "judgement",
  summary: "The profile that a result carries can be read",
  explanation:
    "It is damaged, or from a later release of Crossfoot. The standard allows any metadata, so the record stands, but its classes were not recomputed, and crossfoot fidelity gate denies it.",
  check(result, context) {
    const fault = embeddedProfile(result);
    if (typeof fault !== "string") return;
    const message = `the classes were not recomputed, since this profile cannot be used: ${fault}`;
    context.report({ pointer: EMBEDDED_PROFILE, message });
  },
};

export const ownProfile: Rule<FidelityResult> = {
  id: "fidelity/own-profile",
  severity: "error",
  basis: "arithmetic",
  citation: "Relational Fidelity §4.3, §8",
  summary: "A result that carries its profile has the scores, weights, pass flags and classes that the profile gives",
  explanation:
    "Results that Crossfoot writes keep their profile under metadata.crossfoot, so every derived value can be recomputed from the indicators' scores. A difference means that the record was edited. Make it again with crossfoot fidelity score.",
  check(result, context) {
    // Checking the profile costs as much as applying it, and the rule before this one has done so.
    const profile = extensionOf(result)?.profile as Profile | undefined;
    if (profile === undefined || context.findings.some(({ rule }) => rule === unreadableProfile.id)) return;
    // Classes follow from scores, so a wrong score is the one mistake.
    const scores = wrongScores(result, profile);
    reportNew(scores.length > 0 ? scores : wrongClasses(result, profile), context);
    reportNew(wrongWeights(result, profile), context);
    reportNew(wrongPassFlags(result, profile), context);
  },
};

export const profileClass: Rule<FidelityResult> = {
  id: "fidelity/profile-class",
  severity: "error",
  basis: "arithmetic",
  citation: "Relational Fidelity §4.3, §8",
  summary: "With `--profile`, the classes are those that the profile gives the stated scores",
  explanation:
    "Each category's class is recomputed from its score, and the overall class from the profile's weights. A score exactly on a threshold reaches it. In the library, pass the profile as parameters.fidelityProfile.",
  check(result, context) {
    const given = context.parameters?.fidelityProfile;
    if (given === undefined) return;
    const profile = asProfile(given);
    if (typeof profile === "object") reportNew(wrongClasses(result, profile), context);
    else context.report({ pointer: "", message: `the classes cannot be checked by the given profile: ${profile}` });
  },
};

export const profileSettings: Rule<FidelityResult> = {
  id: "fidelity/profile-settings",
  severity: "warning",
  basis: "judgement",
  summary: "With `--profile`, the weights and pass flags are the profile's",
  explanation:
    "The record was made under other settings. That alone is no fault, but its classes were recomputed with the profile's weights, not its own.",
  check(result, context) {
    const given = context.parameters?.fidelityProfile;
    const profile = given === undefined ? undefined : asProfile(given);
    if (typeof profile !== "object") return;
    reportNew(wrongWeights(result, profile), context);
    reportNew(wrongPassFlags(result, profile), context);
  },
};
