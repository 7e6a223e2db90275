import { isObject, type JsonObject, show } from "@crossfoot/core";
import { profileKind } from "../kinds/profile.js";
import type { FidelityResult, Profile } from "../schema/index.js";

export const EMBEDDED_PROFILE = "/metadata/crossfoot/profile";

/** What Crossfoot adds to the results that it writes. */
export function extensionOf({ metadata }: FidelityResult): JsonObject | undefined {
  return metadata !== undefined && isObject(metadata.crossfoot) ? metadata.crossfoot : undefined;
}

/** The profile, or in words why `value` is not one. */
export function asProfile(value: unknown): Profile | string {
  if (!isObject(value)) return `it is ${show(value)}, not an object`;
  const result = profileKind.check(value);
  return result.ok ? result.value : (result.findings.find(({ severity }) => severity === "error")?.message ?? "");
}

/** As `asProfile`, for the profile that a result carries. */
export function embeddedProfile(result: FidelityResult): Profile | string | undefined {
  const profile = extensionOf(result)?.profile;
  return profile === undefined ? undefined : asProfile(profile);
}
