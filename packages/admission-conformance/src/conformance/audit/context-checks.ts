import type { JsonObject } from "@crossfoot/core";
import { isIntegerToken, spellingOf } from "../../check/canonical/spellings.js";
import { bindingRefusal, freshnessRefusal, replayRefusal } from "../../wire/context.js";
import type { Refusal } from "../../wire/refusal.js";
import { isOneOf, mustBe, mustBeOneOf } from "../../check/values.js";
import { caseCheck } from "../../check/rules/conformance.js";
import type { CorpusCase, Entry } from "../corpus/case.js";
import { faultsIn, type Fault } from "../fault.js";
import { unmetExpectation } from "./expectation.js";

const KINDS = ["freshness", "binding", "replay"] as const;
const FLAGS = { freshness: "expect_fresh", binding: "expect_match", replay: "expect_replayed" };
/** A fixture names its own reason, so the gates' is not looked at. */
const ANY_REASON = "";

/** Each context on its own, against what its check expects. */
export function statedContextFaults(corpusCase: CorpusCase): Fault[] {
  const faults: Fault[] = [];
  for (const check of corpusCase.block("al2_context_checks", faults)) faults.push(...checkContext(corpusCase, check));
  return faults;
}

/** `reason` is what a bad condition is called, where the fixture does not say. */
export function checkContext(corpusCase: CorpusCase, check: Entry, reason?: string): Fault[] {
  const faults: Fault[] = [];
  const file = corpusCase.load(check, "artifact", faults);
  if (!file) return faults;
  const { kind } = check.fields;
  if (!isOneOf(kind, KINDS)) return corpusCase.malformed(mustBeOneOf(`${check.pointer}/kind`, kind, KINDS));
  const flag = check.fields[FLAGS[kind]];
  if (typeof flag !== "boolean")
    return corpusCase.malformed(mustBe(`${check.pointer}/${FLAGS[kind]}`, flag, "true or false"));

  const context = file.object;
  let refusal: Refusal | undefined;
  if (kind === "replay") refusal = replayRefusal(context);
  else if (kind === "binding") refusal = bindingRefusal(context, ANY_REASON);
  else refusal = ageRefusal(corpusCase, check, context);
  if (refusal?.reason === "SCHEMA_INVALID") return faultsIn(file, caseCheck, refusal);
  const outcome = {
    subject: `the ${kind} context`,
    file,
    refusal: refusal && { ...refusal, reason: reason ?? context.failure_reason },
  };
  return unmetExpectation(check, kind === "replay" ? !flag : flag, outcome);
}

export function ageRefusal({ dialect }: CorpusCase, check: Entry, context: JsonObject): Refusal | undefined {
  const limit = ageLimit("max_age_seconds" in context ? context : check.fields);
  return freshnessRefusal({ ...context, max_age_seconds: limit }, ANY_REASON, dialect.readTime);
}

/** To VATE, 300.0 is no integer. */
function ageLimit(holder: JsonObject): unknown {
  const { max_age_seconds: limit } = holder;
  if (typeof limit !== "number") return limit;
  const token = spellingOf(limit, holder, "max_age_seconds");
  return isIntegerToken(token) || !Number.isInteger(limit) ? limit : token;
}
