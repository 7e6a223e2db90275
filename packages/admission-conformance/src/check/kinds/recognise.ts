import { findClosest, isArray, isObject, type JsonObject } from "@crossfoot/core";

/** VATE has many more records than those that we check, and each names itself in `version`. */
const VATE_FAMILY = /^(vate|app|asn|aer)-/;

/** For a record whose `version` is `name` and then a date. */
export function recogniseByVersion(name: string): (record: JsonObject) => boolean | undefined {
  return (record) => {
    const version = typeof record.version === "string" ? record.version : "";
    if (findClosest(version.replace(/-\d[\d-]*$/, ""), [name], true) !== undefined) return true;
    return !VATE_FAMILY.test(version) && (namesVate(record) || "trust_bundle_id" in record) ? undefined : false;
  };
}

/** Other JSON has many of these records' keys, so a damaged one must keep its version or its profile. */
function namesVate({ version, profile }: JsonObject): boolean {
  if (typeof version === "string" && VATE_FAMILY.test(version)) return /^vate-v?\d/.test(version);
  return typeof profile === "string" && /^vate-/i.test(profile);
}

/** For the records that share the version `vate-0.3`. A request has no `receipt_type`. */
export function recogniseMessage(receiptType?: string): (record: JsonObject) => boolean | undefined {
  return (record) => {
    const { receipt_type: type } = record;
    if (!namesVate(record) || record.type === "policy_snapshot") return false;
    return type === "admission" || type === "post_execution" ? type === receiptType : undefined;
  };
}

export function recogniseMetadata(record: JsonObject): boolean | undefined {
  if (record.phase !== undefined && namesVate(record)) return true;
  return namesVate(record) || record.assurance_level === "AL2" ? undefined : false;
}

/** For a record that only its `version` tells from other JSON: `name`, and then a date or a number. */
export function hasVersion(name: string): (record: JsonObject) => boolean {
  return ({ version }) => typeof version === "string" && version.replace(/-\d[-.\d]*$/, "") === name;
}

/** For a `name` as short as `amp`, which other JSON uses too. Beyond version 0.1, the record's keys must agree. */
export function hasShortVersion(name: string): (record: JsonObject) => boolean | undefined {
  return (record) => record.version === `${name}-0.1` || (hasVersion(name)(record) ? undefined : false);
}

/** Whether a conformance report is of a comparison, and has no trace of artifact modes. */
export function predatesModes({ version, sut_results: compared, cases }: JsonObject): boolean {
  if (version !== "vate-conformance-report-2026-07" || !isObject(compared)) return false;
  const holders = [compared, ...(isArray(cases) ? cases.filter(isObject) : [])];
  return holders.every((holder) => !("artifact_mode" in holder || "artifact_mode_counts" in holder));
}
