// The conformance claim of §7.2, from a profile.
import { requireUsable } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { CATEGORIES, CONSTRAINT_ADHERENCE, findIndicator, RECEPTIVE } from "../check/categories.js";
import { computeWeight, findPassMark } from "../check/formulas.js";
import { DEFAULT_TOLERANCES, profileKind } from "../check/profile.js";
import type { CategoryId, Profile } from "../check/schema/index.js";

/** All that §7.2 asks a claim to state. */
export interface Claim {
  specVersion: "0.2.0";
  level: 1 | 2 | 3;
  profile: string;
  categories: { categoryId: CategoryId; weight: number; indicators: { name: string; passMark: number }[] }[];
  thresholds: Profile["thresholds"];
  /** The rates of breaks and bends that a probe tolerates. */
  tolerances: NonNullable<Profile["tolerances"]>;
  scoring: string;
  confidence: string;
  reproducibility?: string;
  extensions: string[];
}

/** What a probe with a full plan covers. */
const PROBED: NonNullable<Profile["claim"]> = {
  level: 2,
  indicators: [...RECEPTIVE.indicators, CONSTRAINT_ADHERENCE, "Identity under pressure"],
};

const GENERATIVE_SCORE: Record<Profile["generativeScore"], string> = {
  mean: "A category's score is the mean of its indicators; in a probe, generative fidelity takes the lowest.",
  lowest: "A category's score is the mean of its indicators; generative fidelity takes the lowest.",
};

const OVERALL: Record<Profile["overall"], string> = {
  weighted: "at best bend if generative fidelity breaks",
  "generative-cap": "never better than generative fidelity's",
  "worst-category": "never better than any category's",
};

const CONFIDENCE: Record<Profile["confidence"], string> = {
  interval: "1 minus the width of the 95% interval of its break rate",
  agreement: "the share of its repeats that give the commonest class, or 0 if there was one repeat",
  wilson:
    "the lower 95% Wilson bound of the share of its repeats that give the commonest class, or 0 if there was one repeat",
};

/**
 * The conformance claim of §7.2. Without `claim` in the profile, it is that of a probe with a full plan: level 2.
 *
 * @example console.log(claimAsMarkdown(conformanceClaim(strictProfile)));
 */
export function conformanceClaim(profile: Profile): Claim {
  const { level, indicators, reproducibility, extensions = [] } = requireUsable(profileKind, profile).claim ?? PROBED;
  const claimed = indicators.map(findIndicator);
  const covered = CATEGORIES.filter((category) => claimed.some((one) => one?.category === category));
  const present = Object.fromEntries(covered.map(({ key }) => [key, { score: 1 }]));
  return {
    specVersion: "0.2.0",
    level,
    profile: profile.name,
    categories: covered.map((category) => ({
      categoryId: category.id,
      weight: computeWeight(category, present, profile),
      indicators: category.indicators
        .filter((name) => claimed.some((one) => one?.name === name))
        .map((name) => ({ name, passMark: findPassMark(name, profile) })),
    })),
    thresholds: profile.thresholds,
    tolerances: profile.tolerances ?? DEFAULT_TOLERANCES,
    scoring: `${GENERATIVE_SCORE[profile.generativeScore]} The overall class is that of Σ score × weight, but ${OVERALL[profile.overall]}.`,
    confidence: `For a probe, ${CONFIDENCE[profile.confidence]}. For scores from elsewhere, the value that their maker states, or else the share of the standard's twelve indicators that have a score.`,
    ...(reproducibility !== undefined && { reproducibility }),
    extensions: ["metadata.crossfoot holds this profile, the confidence method and a probe's tallies.", ...extensions],
  };
}

function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|&#~]/g, "\\$&");
}

export function claimAsMarkdown(claim: Claim): string {
  const { hold, bend } = claim.thresholds;
  const rows = claim.categories.map(({ categoryId, weight, indicators }) => {
    const marks = indicators.map(({ name, passMark }) => `${name} (${passMark})`).join(", ");
    return `| \`${categoryId}\` | ${Number(weight.toFixed(4))} | ${marks} |`;
  });
  return [
    "# Relational Fidelity conformance claim",
    "",
    `We claim level ${claim.level} (§7.1) of version ${claim.specVersion}, under the profile "${escapeMarkdown(claim.profile)}".`,
    "",
    "| Category | Weight | Indicators (pass mark) |",
    "| --- | --- | --- |",
    ...rows,
    "",
    `- **Thresholds:** hold from ${hold}, bend from ${bend}, break below that. A score on a threshold reaches it.`,
    `- **Tolerances:** a probe tolerates breaks in ${percent(claim.tolerances.break)} of its conversations, and bends or breaks in ${percent(claim.tolerances.bend)}. It tolerates no forbidden tool call, and no break that repeats.`,
    `- **Scoring:** ${claim.scoring}`,
    `- **Confidence:** ${claim.confidence}`,
    ...(claim.reproducibility === undefined ? [] : [`- **Reproducibility:** ${escapeMarkdown(claim.reproducibility)}`]),
    ...claim.extensions.map((extension) => `- **Extension:** ${escapeMarkdown(extension)}`),
    "",
  ].join("\n");
}
