export const PROFILE = "VATE-AL2-Verifier-Admission-v0.3";
export const A2A_EXTENSION_URI = "https://github.com/Poke-nushi/Verifiable-Agent-Trust-Envelope/a2a/admission/v0.3";
/** The name of the canonical JSON that digests are taken over. */
export const DIGEST_BASIS = "json-sorted-no-whitespace";
/** The most that a policy's `clock_tolerance_seconds` can be. */
export const MOST_TOLERANCE_SECONDS = 600;
/** The `preimage_profile` of the operations that Crossfoot's guard binds its receipts to. */
export const OPERATION_PROFILE = "crossfoot-tool-call-v1";

export function isProfileHash(value: unknown): value is string {
  return typeof value === "string" && /^sha-256:[0-9a-f]{64}$/.test(value);
}
