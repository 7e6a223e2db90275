// Reads what Crossfoot adds to the results that it writes, under `metadata.crossfoot`.
import { isObject, type JsonObject } from "@crossfoot/core";
import { probeFiguresShape } from "../generated/shapes.js";
import { parseProfile } from "./profile.js";
import type { FidelityResult, ProbeFigures, Profile } from "./schema/index.js";

export const EMBEDDED_PROFILE = "/metadata/crossfoot/profile";

export function readExtension({ metadata }: FidelityResult): JsonObject | undefined {
  return metadata !== undefined && isObject(metadata.crossfoot) ? metadata.crossfoot : undefined;
}

/** All that a probe added, in whichever release. Undefined for a result from elsewhere. */
export function readProbeFields(result: FidelityResult): JsonObject | undefined {
  const probe = readExtension(result)?.probe;
  return probe === undefined || isObject(probe) ? probe : {};
}

/** The rates, doubts and digests that a probe's result carries. Results from elsewhere have none. */
export function readProbeFigures(result: FidelityResult): ProbeFigures | undefined {
  const probe = readProbeFields(result);
  return probeFiguresShape.fits(probe) ? probe : undefined;
}

/** The profile that a result carries, or in words why it cannot be used. */
export function readEmbeddedProfile(result: FidelityResult): Profile | string | undefined {
  const profile = readExtension(result)?.profile;
  return profile === undefined ? undefined : parseProfile(profile);
}

/** A probe's results have the id of their run, followed by their turn. */
export function toRunId(probeId: string): string {
  return probeId.replace(/\/turn-\d+$/, "");
}
