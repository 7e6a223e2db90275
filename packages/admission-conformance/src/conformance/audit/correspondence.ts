import { isArray, isObject, type JsonObject, type Remark, show } from "@crossfoot/core";
import { outcomeOf } from "../../check/decision.js";
import { elapsed } from "../../check/time.js";
import { dig, isOneOf, isText, mustBe, mustBeOneOf, mustBeText } from "../../check/values.js";
import { contextMatch, corpusForm } from "../../check/rules/conformance.js";
import type { CorpusCase, Entry } from "../corpus/case.js";
import { type Fault, faultsIn, unreadable } from "../fault.js";
import type { SourceFile } from "../source-file.js";
import { checkContext } from "./context-checks.js";
import { differs, type Facts, factsOf } from "./context-facts.js";
import { nameOf } from "./expectation.js";
import { isAboutStatus, statusFaults } from "./status-checks.js";

interface Context {
  check: Entry;
  file: SourceFile & { object: JsonObject };
  facts: Facts;
}

const REPEATED = Object.entries({
  request: ["request_id", "transaction_id", "action", "input_hash"],
  subject: ["principal", "actor", "runtime"],
});
const OUTCOMES = ["allow", "attenuate", "deny"];
const RUNTIME = "runtime_attestation";

/** Each context must come out as its check expects, and be about the admission that the case's receipt records. */
export function correspondingContextFaults(corpusCase: CorpusCase): Fault[] {
  const faults: Fault[] = [];
  const contexts: Context[] = [];
  for (const check of corpusCase.block("al2_context_checks", faults)) {
    const file = corpusCase.load(check, "artifact", faults);
    if (!file) continue;
    const ofStatus = isAboutStatus(corpusCase, check, file.object);
    const own = ofStatus ? statusFaults(corpusCase, check, file) : checkContext(corpusCase, check);
    faults.push(...own);
    if (own.length > 0) continue;
    const facts = factsOf(corpusCase, check, file.object);
    if ("pointer" in facts) faults.push(...faultsIn(file, contextMatch, facts));
    else contexts.push({ check, file, facts });
  }
  if (faults.length > 0 || contexts.length === 0) return faults;
  const unusable = recordFaults(corpusCase);
  if (unusable.length > 0) return unusable;
  const runtime = contexts.filter(({ facts }) => facts.type === RUNTIME);
  return [
    ...conflicts(runtime),
    ...contexts.flatMap((context) => evidenceFaults(corpusCase, context, resultOf(context, runtime))),
  ];
}

function recordFaults(corpusCase: CorpusCase): Fault[] {
  const [receipt, request] = [corpusCase.named("admission_receipt"), corpusCase.named("admission_request")];
  if (!receipt)
    return corpusCase.malformed({ pointer: "/artifacts", message: "context checks need an admission_receipt" });
  const unread = [receipt, request].find((file) => file && !file.object);
  if (unread) return [unreadable(unread, corpusForm)];
  const outcome = dig(receipt.object, "decision", "outcome");
  const remarks = REPEATED.flatMap(([block, keys]) =>
    keys.map((key) => {
      const [pointer, value] = [`/${block}/${key}`, dig(receipt.object, block, key)];
      if (!isText(value)) return mustBeText(pointer, value);
      return request && differs(pointer, value, "the request's", request.object?.[key] ?? null);
    }),
  );
  const undecided = isOneOf(outcome, OUTCOMES) ? undefined : mustBeOneOf("/decision/outcome", outcome, OUTCOMES);
  return faultsIn(receipt, contextMatch, [...remarks, undecided]);
}

/** One runtime attestation answers for all of its contexts: a mismatch outranks staleness. */
function resultOf({ facts }: Context, runtime: readonly Context[]): string {
  if (facts.type !== RUNTIME) return facts.result;
  return ["failed", "stale"].find((result) => runtime.some((one) => one.facts.result === result)) ?? "verified";
}

function conflicts(runtime: readonly Context[]): Fault[] {
  const firsts = new Map<unknown, Context>();
  return runtime.flatMap((context) => {
    const { check, file, facts } = context;
    const first = firsts.get(check.fields.kind) ?? context;
    firsts.set(check.fields.kind, first);
    const message = `this context contradicts that of ${nameOf(first.check)} about the same runtime attestation`;
    return first.facts.result === facts.result ? [] : faultsIn(file, contextMatch, { pointer: "", message });
  });
}

function evidenceFaults(corpusCase: CorpusCase, { check, file, facts }: Context, due: string): Fault[] {
  const receipt = corpusCase.named("admission_receipt");
  const { evidence, issued_at: issuedAt } = receipt?.object ?? {};
  const items = isArray(evidence) && evidence.every(isObject) ? evidence : [];
  const [item, second] = items.filter(({ type }) => type === facts.type);
  if (!item || second) {
    const message = `evidence must have exactly one item of the type ${facts.type}, which ${nameOf(check)} is about`;
    return faultsIn(receipt, contextMatch, { pointer: "/evidence", message });
  }
  const at = `/evidence/${items.indexOf(item)}`;
  const { result, status_result: status, checked_at: checkedAt } = isObject(item.verification) ? item.verification : {};
  const { readTime, sameDigest } = corpusCase.line;
  const { checked_at: observedAt, required } = file.object;
  const [whose, outcome] = [`what ${file.path} gives`, outcomeOf(receipt?.object)];
  const mayAdmit = facts.result === "verified" || (facts.result === "unavailable" && required === false);
  const timeless = check.fields.kind === "binding" && observedAt === undefined;
  const unless = (holds: boolean, remark: Remark): Remark | undefined => (holds ? undefined : remark);
  const ofReceipt = [
    differs(`${at}/verification/result`, result, whose, due),
    status === undefined
      ? undefined
      : differs(`${at}/verification/status_result`, status, whose, facts.status ?? status),
    unless(
      mayAdmit || outcome === "deny",
      mustBe("/decision/outcome", outcome, `deny, as the evidence is ${facts.result}`),
    ),
    unless(
      (elapsed(readTime(checkedAt), readTime(issuedAt)) ?? -1n) >= 0n,
      mustBe(`${at}/verification/checked_at`, checkedAt, "a timestamp that is not after the receipt's issued_at"),
    ),
    facts.mandate &&
      unless(sameDigest(item.digest, facts.mandate), mustBe(`${at}/digest`, item.digest, "the mandate's")),
  ];
  const sameMoment = timeless || elapsed(readTime(observedAt), readTime(checkedAt)) === 0n;
  const ofContext = unless(sameMoment, mustBe("/checked_at", observedAt, `the receipt's, ${show(checkedAt ?? null)}`));
  return [
    ...faultsIn(file, contextMatch, [...facts.misfits, ofContext]),
    ...faultsIn(receipt, contextMatch, ofReceipt),
    ...(facts.mandate ? mandateReferenceFaults(corpusCase, item) : []),
  ];
}

function mandateReferenceFaults(corpusCase: CorpusCase, item: JsonObject): Fault[] {
  const request = corpusCase.named("admission_request");
  const references = request?.object?.evidence_refs;
  const [reference, second] = (isArray(references) ? references : []).filter((one) =>
    ["type", "uri"].every((key) => dig(one, key) === item[key]),
  );
  if (!second && corpusCase.line.sameDigest(dig(reference, "digest"), item.digest)) return [];
  const message = "the request must cite the mandate once, with the uri and digest that the receipt has";
  return faultsIn(request ?? corpusCase.file, contextMatch, {
    pointer: request ? "/evidence_refs" : "/artifacts",
    message,
  });
}
