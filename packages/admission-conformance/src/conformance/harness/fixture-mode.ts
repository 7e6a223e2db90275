// Crossfoot's verifier as an implementation for the harness.
import { errorMessage, isObject } from "@crossfoot/core";
import { parseSpelledJson } from "@crossfoot/core/json";
import { digestOf } from "../../check/canonical/digest.js";
import { readAdmittedConstraints, shouldExecute } from "../../check/decision.js";
import { checkAttenuation } from "../../check/rules/attenuation.js";
import type { AdmissionReceipt, HarnessReply, PostExecutionReceipt } from "../../check/schema/index.js";
import { isOneOf } from "../../check/values.js";
import { requireRequestFor } from "../../wire/binding/assess.js";
import { attempt } from "../../wire/binding/failure.js";
import { lowerCap, requireOperation, requirePayloadWithin } from "../../wire/binding/operation.js";
import { linkReceipts } from "../../wire/link.js";
import { followPath } from "../corpus/field-path.js";
import { MANDATE_ROLE } from "../run/context-checks.js";
import { chooseRecord, observeRecord } from "../run/named-checks.js";
import { admitScenario, checkProofs, listScenarios } from "./fixture-admission.js";
import { type CaseInput, type FollowUp, PROTOCOL, type Question } from "./protocol.js";

/** A reply, and the receipts that its named checks are observed in. */
interface Answer {
  reply: Omit<HarnessReply, "id">;
  admission_receipt?: AdmissionReceipt | undefined;
  post_execution_receipt?: PostExecutionReceipt;
}

const READ_ROLES = ["status_evidence", "replay_state", MANDATE_ROLE];

/**
 * A line in, a line out. It accepts the corpus's placeholder signatures, so it must never judge a real request.
 *
 * @example
 * const answer = fixtureMode();
 * const implementation = { ask: async (line) => ({ ok: true, line: await answer(line) }), restart() {} };
 * await testImplementation({ corpusRoot, implementation, about });
 */
export function fixtureMode(): (line: string) => Promise<string> {
  let last: { input: CaseInput; answer: Answer } | undefined;
  return async (line) => {
    let id: unknown = null;
    try {
      const message = parseSpelledJson(line) as Partial<Question & FollowUp>;
      const { input, observe: names } = message;
      // A follow-up asks what was observed in the case before it.
      const asked = last;
      id = message.id;
      if (message.protocol !== PROTOCOL) throw new Error(`only protocol ${PROTOCOL} is understood`);
      if (asked && names) {
        const observed = Object.fromEntries(names.map((name) => [name, observe(name, asked.input, asked.answer)]));
        return JSON.stringify({ id, observed });
      }
      if (!isObject(input)) throw new Error("the message has no input");
      last = { input, answer: await answerCase(input) };
      return JSON.stringify({ id, ...last.answer.reply, observes: true });
    } catch (error) {
      return JSON.stringify({ id, status: "error", limitations: [errorMessage(error)] });
    }
  };
}

async function answerCase(input: CaseInput): Promise<Answer> {
  if ("operation" in input) return answerPurchase(input);
  if ("admission_receipt" in input) return answerPair(input);
  const unread = input.sut_inputs?.find(({ role }) => !READ_ROLES.includes(role));
  if (unread) return skip(`no gate reads an input with the role ${unread.role}`);
  // The verifier takes no attenuation from outside. This is the rule that it holds its own to before it signs them.
  if (input.attenuations?.some((one) => checkAttenuation(one).length > 0)) return deny("SCHEMA_INVALID", "FAIL_CLOSED");
  let receipt: AdmissionReceipt | undefined;
  for (const scenario of listScenarios(input)) {
    receipt = await admitScenario(scenario);
    if (receipt.decision.outcome === "deny") return readReceipt(receipt);
  }
  const obstacle = findObstacle(input);
  if (obstacle !== undefined || !receipt) return skip(obstacle ?? "the case holds nothing to decide");
  const answer = readReceipt(receipt);
  // The corpus has a word of its own for EVIDENCE_VERIFIED where the evidence is a status.
  if (receipt.evidence[0]?.type === "status_bundle") answer.reply.reason_codes = ["STATUS_FRESH", "POLICY_MATCH"];
  return answer;
}

/** Why passing every gate is not enough to allow. A guess that happened to be right would be no result. */
function findObstacle(input: CaseInput): string | undefined {
  const { recorded, evidence = [], attenuations, digests = [], sut_inputs: inputs = [] } = input;
  if (recorded) return "the case holds a finished receipt, and no request to decide";
  if (attenuations) return "the case holds a valid attenuation, and no policy that calls for it";
  if (digests.some(({ document, cited }) => digestOf(document).value !== cited?.value))
    return "a digest differs in a field that the verifier does not read";
  if (inputs.some(({ role }) => role === MANDATE_ROLE))
    return "the mandate is unused, and the case holds no request to hold against it";
  const worksOnce = evidence.some(({ document }) => followPath(document, "constraints.one_time_use").value === true);
  return worksOnce
    ? "its mandate may be used once, and the case holds neither the replay state nor a policy"
    : undefined;
}

/** The verifier lowers the cap to the policy's. Request binding then asks that the purchase fits what is left. */
async function answerPurchase(input: CaseInput): Promise<Answer> {
  const { request, now, operation: given, policy, require_new_permit: needsPermit } = input;
  const { value: operation } = attempt(() => requireOperation(given, "original"));
  if (!operation) return deny("SCHEMA_INVALID", "FAIL_CLOSED");
  const { value: bound } = attempt(() => requireRequestFor(request, operation));
  if (!bound) return deny("DIGEST_MISMATCH", "FAIL_CLOSED");
  if (!isObject(policy)) return skip("the checkout does not hold the policy that the request cites");
  const documents = bound.evidence_refs.map(({ digest: cited }) => ({ of: "evidence", document: policy, cited }));
  const rules = { allowed_actions: policy.allowed_actions, max_amount: policy.max_amount };
  const receipt = await admitScenario({ request, now, documents, rules });
  const answer = readReceipt(receipt);
  if (!answer.reply.should_execute) return answer;
  const effective = lowerCap(operation, String(readAdmittedConstraints(receipt).max_amount?.value));
  if (attempt(() => requirePayloadWithin(effective)).failure) return deny("POLICY_DENIED");
  return { ...answer, reply: { ...answer.reply, should_execute: !needsPermit, effective: { ...effective } } };
}

function answerPair(input: CaseInput): Answer {
  const admission = input.admission_receipt as AdmissionReceipt;
  const post = input.post_execution_receipt as PostExecutionReceipt;
  const reply = {
    outcome: post.result.outcome,
    should_execute: shouldExecute(admission),
    reason_codes: linkReceipts(admission, post).reasonCodes,
  };
  return { reply, admission_receipt: admission, post_execution_receipt: post };
}

function readReceipt(receipt: AdmissionReceipt): Answer {
  const { outcome, reason_codes } = receipt.decision;
  return { reply: { outcome, should_execute: shouldExecute(receipt), reason_codes }, admission_receipt: receipt };
}

function deny(...reason_codes: string[]): Answer {
  return { reply: { outcome: "deny", should_execute: false, reason_codes } };
}

function skip(why: string): Answer {
  return { reply: { status: "skipped", limitations: [why] } };
}

/** Undefined for what the verifier did not see. */
function observe(name: string, input: CaseInput, answer: Answer): boolean | undefined {
  if (name.startsWith("jose.")) {
    const verdicts = checkProofs(input);
    return verdicts.length > 0 && verdicts.every(({ stages }) => isOneOf(name, stages));
  }
  const { reply, admission_receipt, post_execution_receipt } = answer;
  if (name === "decision.outcome" && !admission_receipt) return reply.outcome !== "deny";
  // Other evidence stood in for the request's own, so nothing is known of that unless a gate refused.
  if (name === "evidence.verification.result" && input.request !== undefined && reply.outcome !== "deny")
    return undefined;
  const record = new Map(Object.entries({ admission_receipt, post_execution_receipt })).get(chooseRecord(name));
  return record && observeRecord(name, record, true).holds;
}
