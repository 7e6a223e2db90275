// A case's contexts: what a verifier saw of freshness, runtime binding, replay state and status.
import { isArray, isObject, type JsonObject, type Remark, show } from "@crossfoot/core";
import { getSpelling } from "@crossfoot/core/json";
import type { Digest } from "../../check/canonical/digest.js";
import { isIntegerToken } from "../../check/canonical/stringify.js";
import { type EvidenceItem, listRepeatedNames, readOutcome } from "../../check/decision.js";
import { statusContextKind } from "../../check/kinds/http-profile.js";
import { caseCheck, contextMatch, corpusForm } from "../../check/rules/jobs.js";
import { A_TIMESTAMP, measureElapsed, isInOrder } from "../../check/time.js";
import {
  describePointer,
  isOneOf,
  isText,
  listItems,
  mustBe,
  mustBeOneOf,
  mustBeText,
  mustEqual,
  readShape,
  type Unchecked,
} from "../../check/values.js";
import { statusContextShape } from "../../generated/shapes.js";
import { checkBinding, checkFreshness, checkReplay } from "../../wire/context.js";
import type { Refusal } from "../../wire/refusal.js";
import type { Check, CorpusCase } from "../corpus/case.js";
import { blame, blameUnreadable, type Fault, type MaybeRemark } from "../faults.js";
import type { SourceFile } from "../source-file.js";
import { expectAnswer } from "./check-blocks.js";

export const CONSUME_KEY_PREFIX = "vate-fixture-json-sha256:";
export const MANDATE_ROLE = "normalized_payment_authority";
const KEY_BASIS = "json-sorted-no-whitespace-vate-v0.3-fixture";
const RUNTIME = "runtime_attestation";
const SOURCES = [RUNTIME, "status_bundle"];
const OUTCOMES = ["allow", "attenuate", "deny"];
/** A fixture names its own reason, so the gate's is not looked at. */
const ANY_REASON = "";

interface Context {
  check: Check<"al2_context_checks">;
  /** The check's place in the case's file. */
  at: string;
  file: SourceFile;
  fields: JsonObject;
}

/** What a context says that the receipt's evidence must record. */
interface DueEvidence {
  /** The type of the one evidence item that it is about. */
  type: string;
  result: "verified" | "failed" | "stale" | "unavailable";
  /** Any `status_result` must be this. */
  status?: unknown;
  /** The mandate whose use the context tracks. */
  mandate?: Digest;
  /** Where the context does not fit the receipt. Pointers are within the context. */
  misfits?: MaybeRemark[];
}

/** Each context must come out as its check expects. On the 2026-09 line it must also be about the case's own receipt. */
export function checkContexts(corpusCase: CorpusCase): Fault[] {
  const sound: (Context & { due: DueEvidence })[] = [];
  const faults = corpusCase.mapChecks("al2_context_checks", (check, at) => {
    const file = corpusCase.cited(check.artifact);
    if (!file.object) return blameUnreadable(corpusForm, file);
    const context = { check, at, file, fields: file.object };
    if (!corpusCase.line.isStrict) return checkCondition(corpusCase, context);
    const own = isAboutStatus(corpusCase, context)
      ? checkStatus(corpusCase, context)
      : checkCondition(corpusCase, context);
    if (own.length > 0) return own;
    const due = deriveEvidence(corpusCase, context);
    if ("pointer" in due) return blame(file, contextMatch, due);
    sound.push({ ...context, due });
    return [];
  });
  if (faults.length > 0 || sound.length === 0) return faults;
  const unusable = checkReceiptAgainstRequest(corpusCase);
  if (unusable.length > 0) return unusable;

  // One runtime attestation answers for all of its contexts: a mismatch outranks staleness.
  const runtime = sound.filter(({ due }) => due.type === RUNTIME);
  const worst = ["failed", "stale"].find((result) => runtime.some(({ due }) => due.result === result)) ?? "verified";
  const conflicts = runtime.flatMap(({ check, file, due }) => {
    const first = runtime.find((one) => one.check.kind === check.kind);
    const message = `this context contradicts that of ${describePointer(first?.at ?? "")} about the same runtime attestation`;
    return blame(file, contextMatch, first?.due.result !== due.result && { pointer: "", message });
  });
  return [
    ...conflicts,
    ...sound.flatMap((one) =>
      checkEvidence(corpusCase, one, one.due, one.due.type === RUNTIME ? worst : one.due.result),
    ),
  ];
}

/** `reason` is what a bad condition is called, where the fixture does not say. */
function checkCondition(corpusCase: CorpusCase, context: Context, reason?: string): Fault[] {
  const { check, at, file, fields } = context;
  const [toAccept, refusal] =
    check.kind === "replay"
      ? [!check.expect_replayed, checkReplay(fields)]
      : check.kind === "binding"
        ? [check.expect_match, checkBinding(fields, ANY_REASON)]
        : [check.expect_fresh, checkAge(corpusCase, context)];
  if (refusal?.reason === "SCHEMA_INVALID") return blame(file, caseCheck, refusal);
  const named = refusal && { ...refusal, reason: reason ?? fields.failure_reason };
  return expectAnswer(check, at, toAccept, { subject: `the ${check.kind} context`, file, refusal: named });
}

function checkAge({ line }: CorpusCase, { check, fields }: Context): Refusal | undefined {
  const holder = "max_age_seconds" in fields ? fields : check;
  const limit = holder.max_age_seconds;
  // To VATE, 300.0 is no integer.
  const token = Number.isInteger(limit) ? getSpelling(Number(limit), holder, "max_age_seconds") : undefined;
  const max_age_seconds = token === undefined || isIntegerToken(token) ? limit : token;
  return checkFreshness({ ...fields, max_age_seconds }, ANY_REASON, line.readTime);
}

/** By any of the signs that it may be. */
function isAboutStatus({ inputs }: CorpusCase, { check, fields }: Context): boolean {
  if (check.kind !== "freshness") return check.kind === "status";
  const isDeclared = inputs.some(({ artifact, role }) => artifact === check.artifact && role === "status_evidence");
  return isDeclared || fields.source === "status_bundle" || statusContextKind.recognise?.(fields) === true;
}

/** A status context states no reason of its own, so each is derived. */
function checkStatus(corpusCase: CorpusCase, context: Context): Fault[] {
  const { check, at, file, fields } = context;
  const { value, faults } = readShape(statusContextShape, fields);
  if (!value) return blame(file, caseCheck, faults);
  if (check.kind === "freshness") {
    if (value.status) return checkCondition(corpusCase, context, "STATUS_STALE");
    return blame(file, caseCheck, mustBe("/availability", value.availability, `available for ${describePointer(at)}`));
  }
  const whose = `what ${describePointer(at)} expects`;
  return blame(file, caseCheck, [
    mustEqual(value.status ? "/status" : "/availability", value.status ?? "unavailable", whose, check.expect_status),
    mustEqual("/required", value.required, whose, check.expect_required),
  ]);
}

/** The context has passed its own check. A remark means that nothing can be derived from it. */
function deriveEvidence(corpusCase: CorpusCase, context: Context): DueEvidence | Remark {
  const { binding, expected, actual, source: type, availability } = context.fields;
  if (context.check.kind === "replay") return deriveReplayEvidence(corpusCase, context.fields);
  if (context.check.kind === "binding") {
    if (binding !== "runtime") return mustBeOneOf("/binding", binding, ["runtime"]);
    const misfits = [mustEqual("/actual", actual, "the receipt's runtime", corpusCase.admission?.subject?.runtime)];
    return { type: RUNTIME, result: actual === expected ? "verified" : "failed", misfits };
  }
  if (!isOneOf(type, SOURCES)) return mustBeOneOf("/source", type, SOURCES);
  if (type !== RUNTIME && availability === "unavailable") return { type, result: availability, status: availability };
  const [stale, status] = [checkAge(corpusCase, context), type === RUNTIME ? undefined : context.fields.status];
  if (stale?.reason === "SCHEMA_INVALID") return stale;
  return { type, status, result: status === "revoked" ? "failed" : stale ? "stale" : "verified" };
}

function deriveReplayEvidence(corpusCase: CorpusCase, fields: JsonObject): DueEvidence | Remark {
  const { state, replay_key: key, nonce, consume_key_basis: basis, first_seen_at: firstSeen } = fields;
  const { line, inputs, admission } = corpusCase;
  const due = { status: state, result: state === "unused" ? "verified" : "failed" } as const;
  const isDated =
    (state === "unused" && firstSeen === undefined) || isInOrder(firstSeen, fields.checked_at, line.readTime);
  const history = !isDated && mustBe("/first_seen_at", firstSeen, `${A_TIMESTAMP}, and not after checked_at`);
  const [input, second] = inputs.filter(({ role }) => role === MANDATE_ROLE);
  if (basis === undefined && !input) {
    const ownKey = `${String(admission?.request?.request_id)}:${String(nonce)}`;
    const misfits = [mustEqual("/replay_key", key, "the request id and the nonce", ownKey), history];
    return { ...due, type: "admission_request", misfits };
  }
  const { artifact, canonicalization, digest } = isObject(basis) ? basis : {};
  const file =
    input && !second && artifact === input.artifact && canonicalization === KEY_BASIS
      ? corpusCase.named(input.artifact)
      : undefined;
  if (!file?.object)
    return mustBe("/consume_key_basis", basis, `the case's one readable ${MANDATE_ROLE} input, under ${KEY_BASIS}`);
  const [mandate, mandateKey] = [file.digest, CONSUME_KEY_PREFIX + file.digest.value];
  const { constraints } = file.object;
  const isReused = nonce === mandateKey || nonce === (isObject(constraints) && constraints.replay_nonce);
  const misfits = [
    !line.sameDigest(digest, mandate) && mustBe("/consume_key_basis/digest", digest, `the mandate's, ${mandate.value}`),
    mustEqual("/replay_key", key, "the mandate's key", mandateKey),
    isReused && mustBe("/nonce", nonce, "neither the key nor the mandate's own nonce"),
    history,
  ];
  return { ...due, type: "payment_mandate", mandate, misfits };
}

function checkReceiptAgainstRequest(corpusCase: CorpusCase): Fault[] {
  const [{ admission, request }, file] = [corpusCase, corpusCase.named("admission_receipt")];
  if (!file) return corpusCase.blame({ pointer: "/artifacts", message: "context checks need an admission_receipt" });
  const unread = blameUnreadable(corpusForm, file, corpusCase.named("admission_request"));
  if (unread.length > 0) return unread;
  const outcome = admission?.decision?.outcome;
  return blame(file, contextMatch, [
    ...listRepeatedNames(admission, request).map(({ pointer, said, asked }) =>
      isText(said) ? request && mustEqual(pointer, said, "the request's", asked ?? null) : mustBeText(pointer, said),
    ),
    !isOneOf(outcome, OUTCOMES) && mustBeOneOf("/decision/outcome", outcome, OUTCOMES),
  ]);
}

function checkEvidence(
  corpusCase: CorpusCase,
  { check, at, file, fields }: Context,
  due: DueEvidence,
  dueResult: string,
): Fault[] {
  const [{ admission, line }, receipt] = [corpusCase, corpusCase.named("admission_receipt")];
  const evidence = admission?.evidence;
  const items = isArray(evidence) && evidence.every(isObject) ? listItems<EvidenceItem>(evidence) : [];
  const [item, second] = items.filter((one) => one?.type === due.type);
  if (!item || second) {
    const message = `evidence must have exactly one item of the type ${due.type}, which ${describePointer(at)} is about`;
    return blame(receipt, contextMatch, { pointer: "/evidence", message });
  }
  const [here, whose] = [`/evidence/${items.indexOf(item)}`, `what ${file.path} gives`];
  const outcome = readOutcome(admission);
  const { result, status_result: status, checked_at: checkedAt } = item.verification ?? {};
  const mayAdmit = due.result === "verified" || (due.result === "unavailable" && fields.required === false);
  const isTimeless = check.kind === "binding" && fields.checked_at === undefined;
  const isSameMoment = isTimeless || measureElapsed(line.readTime(fields.checked_at), line.readTime(checkedAt)) === 0;
  return [
    ...blame(file, contextMatch, [
      ...(due.misfits ?? []),
      !isSameMoment && mustBe("/checked_at", fields.checked_at, `the receipt's, ${show(checkedAt ?? null)}`),
    ]),
    ...blame(receipt, contextMatch, [
      mustEqual(`${here}/verification/result`, result, whose, dueResult),
      status !== undefined && mustEqual(`${here}/verification/status_result`, status, whose, due.status ?? status),
      !mayAdmit && outcome !== "deny" && mustBe("/decision/outcome", outcome, `deny, as the evidence is ${due.result}`),
      !isInOrder(checkedAt, admission?.issued_at, line.readTime) &&
        mustBe(`${here}/verification/checked_at`, checkedAt, "a timestamp that is not after the receipt's issued_at"),
      due.mandate &&
        !line.sameDigest(item.digest, due.mandate) &&
        mustBe(`${here}/digest`, item.digest, "the mandate's"),
    ]),
    ...(due.mandate ? checkMandateReference(corpusCase, item) : []),
  ];
}

function checkMandateReference(corpusCase: CorpusCase, { type, uri, digest }: Unchecked<EvidenceItem>): Fault[] {
  const [reference, second] = listItems<EvidenceItem>(corpusCase.request?.evidence_refs).filter(
    (one) => one?.type === type && one?.uri === uri,
  );
  if (!second && corpusCase.line.sameDigest(reference?.digest, digest)) return [];
  const request = corpusCase.named("admission_request");
  const message = "the request must cite the mandate once, with the uri and digest that the receipt has";
  const pointer = request ? "/evidence_refs" : "/artifacts";
  return blame(request ?? corpusCase.file, contextMatch, { pointer, message });
}
