import { defineKind, type Finding, isArray, isObject, type JsonObject, type Kind, toPlainName } from "@crossfoot/core";
import { starterBuilder } from "../../generated/builders.js";
import { starterShape } from "../../generated/shapes.js";
import { repeatedCase } from "../rules/reports.js";
import { STARTER_CASE_IDS, starterDecision, starterNotAttempted, starterReasonCodes } from "../rules/starter.js";
import type { Starter } from "../schema/index.js";

export const starterKind: Kind<Starter, "vate-starter"> = defineKind<Starter, "vate-starter">({
  id: "vate-starter",
  title: "VATE starter submission",
  shape: starterShape,
  builder: starterBuilder,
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

const PROJECTION_KEYS = ["caseid", "status", "outcome", "shouldexecute", "reasoncodes"];
const RIGHT_SHAPE = `{"results": [{"case_id": …, "status": "completed", "outcome": …, "should_execute": …, "reason_codes": […]}]}`;
const DEEPEST_NESTING = 4;
const MOST_COMPARED = 12;

/** Many tools write `{"results": […]}`, so only what the results hold can claim a record. */
function recogniseStarter(record: JsonObject): boolean {
  // VATE's full results file lists the same cases.
  if ("corpus" in record || "implementation" in record) return false;
  if (typeof record.version === "string" && record.version.startsWith("vate-")) return false;
  const keys = Object.keys(record);
  if (keys.length > MOST_COMPARED) return false;
  return isProjection(record) || keys.some((key) => /^results?$/i.test(key) && holdsProjection(record[key], 0));
}

/** A user who offers a record with no key but `results` most likely means this one, whatever the key holds. */
function guessStarter(record: JsonObject): boolean {
  return Object.hasOwn(record, "results") && Object.keys(record).length === 1 && !recogniseStarter(record);
}

function holdsProjection(value: unknown, depth: number): boolean {
  if (typeof value === "string") return value.includes("should_execute") || namesCase(value);
  if (depth > DEEPEST_NESTING || typeof value !== "object" || value === null) return false;
  if (isObject(value) && isProjection(value)) return true;
  const members: readonly unknown[] = isArray(value) ? value : Object.values(value);
  return members.slice(0, MOST_COMPARED).some((member) => holdsProjection(member, depth + 1));
}

function namesCase(text: string): boolean {
  return STARTER_CASE_IDS.some((id) => text.includes(id));
}

function isProjection(object: JsonObject): boolean {
  const keys = Object.keys(object);
  if (keys.length > MOST_COMPARED) return false;
  const known = keys.map(toPlainName).filter((key) => PROJECTION_KEYS.includes(key));
  if (known.length * 2 <= keys.length) return false;
  if (typeof object.case_id === "string" && namesCase(object.case_id)) return true;
  return known.includes("shouldexecute") && known.length >= 3;
}

/** Models write this record as a tool argument, and slip in a few ways. Each gives many faults, and is named once. */
function explainStarterSlips(value: unknown, faults: Finding[]): Finding[] {
  const slip = isObject(value) ? findSlip(value) : undefined;
  if (!slip) return faults;
  const covered = ({ pointer }: Finding): boolean => `${pointer}/`.startsWith(`${slip.pointer}/`);
  const first = faults.find(covered);
  if (!first) return faults;
  const message = `${slip.what}; the right shape is ${RIGHT_SHAPE}`;
  const finding: Finding = { kind: first.kind, rule: first.rule, severity: "error", pointer: slip.pointer, message };
  return [finding, ...faults.filter((fault) => !covered(fault))];
}

function findSlip(record: JsonObject): { pointer: string; what: string } | undefined {
  const { results } = record;
  if (!isArray(results) && isProjection(record)) {
    return { pointer: "", what: 'this is one projection with no "results" array around it' };
  }
  const what = findResultsSlip(results);
  return what === undefined ? undefined : { pointer: "/results", what };
}

function findResultsSlip(results: unknown): string | undefined {
  if (typeof results === "string") return "results is a string; give the array itself, not its JSON text in quotes";
  if (isObject(results)) {
    if (isProjection(results)) return "results is one projection with no array around it";
    if ("results" in results) return 'results is nested once more, inside another "results"';
    return "results is an object, not an array";
  }
  if (!isArray(results) || results.length === 0) return undefined;
  if (results.every(isArray)) return "results is nested once more, as an array inside an array";
  if (results.every((item) => isObject(item) && "results" in item && !isProjection(item))) {
    return 'results is nested once more, inside another "results"';
  }
  if (results.every((item) => typeof item === "string")) {
    return "each item of results is a string; give the objects themselves, not their JSON text in quotes";
  }
  return undefined;
}
