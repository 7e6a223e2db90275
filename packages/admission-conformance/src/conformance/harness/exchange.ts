import { inputKind, isInputError, show } from "@crossfoot/core";
import { failureOf } from "@crossfoot/core/run";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { dig } from "../../check/values.js";
import { harnessReplyShape } from "../../generated/shapes.js";
import type { CorpusCase } from "../corpus/case.js";
import type { SutResults } from "../../check/schema/index.js";
import { type FollowUp, type Implementation, PROTOCOL, type Question } from "./protocol.js";

export type Result = SutResults["results"][number];
type Answer = Omit<Result, "case_id"> & { effective?: unknown };
type Heard = { value: unknown } | { failure: string };

const replyKind = inputKind("vate-reply", "reply", harnessReplyShape);

/** Puts one case to the implementation. The verdict and the checks are its own; a failure is a result of its own kind. */
export async function exchange(
  implementation: Implementation,
  question: Question,
  corpusCase: CorpusCase,
): Promise<Answer> {
  const heard = await hear(implementation, question);
  if ("failure" in heard) return noVerdict("error", [heard.failure]);
  const reply = replyKind.check(heard.value);
  if (!reply.ok) {
    const fault = reply.findings.find(({ severity }) => severity === "error");
    return noVerdict("error", [`the reply is malformed: ${fault?.message ?? ""}`]);
  }
  const {
    status = "completed",
    outcome,
    should_execute,
    reason_codes,
    checks,
    limitations,
    observes,
    effective,
  } = reply.value;
  if (status !== "completed" || outcome === undefined || should_execute === undefined || !reason_codes) {
    return noVerdict(status, limitations);
  }
  const answer: Answer = {
    status,
    outcome,
    should_execute,
    reason_codes,
    ...(checks && { checks }),
    ...(limitations && { limitations }),
    effective,
  };
  return observes ? withObservations(answer, implementation, question.id, corpusCase) : answer;
}

/** The file's schema demands these fields of every result. No case expects this outcome. */
export function noVerdict(status: Result["status"], limitations?: string[]): Answer {
  return { status, outcome: "none", should_execute: false, reason_codes: [], ...(limitations && { limitations }) };
}

/** The implementation says what it saw. VATE's `pass` means that this is what the case expects. */
async function withObservations(
  answer: Answer,
  implementation: Implementation,
  id: string,
  { namedChecks }: CorpusCase,
): Promise<Answer> {
  const open = new Map(namedChecks.map(({ name, expected }) => [name, expected === "pass" || expected === "present"]));
  for (const { name } of answer.checks ?? []) open.delete(name);
  if (open.size === 0) return answer;
  const heard = await hear(implementation, { protocol: PROTOCOL, id, observe: [...open.keys()] });
  if ("failure" in heard) return noVerdict("error", [`asked what it observed, ${heard.failure}`]);
  const observed = [...open].flatMap(([name, wanted]) => {
    const seen = dig(heard.value, "observed", name);
    return typeof seen === "boolean" ? [{ name, pass: seen === wanted }] : [];
  });
  return { ...answer, checks: [...(answer.checks ?? []), ...observed] };
}

async function hear(implementation: Implementation, message: Question | FollowUp): Promise<Heard> {
  let reply: Awaited<ReturnType<Implementation["ask"]>>;
  try {
    reply = await implementation.ask(canonicalJson(message));
  } catch (error) {
    if (isInputError(error)) throw error;
    return { failure: failureOf(error).message };
  }
  if (!reply.ok) return { failure: reply.message };
  let failure: string;
  try {
    const value: unknown = JSON.parse(reply.line);
    if (dig(value, "id") === message.id) return { value };
    failure = `the reply must repeat the id that it was sent, and is ${show(reply.line)}`;
  } catch {
    failure = `the reply is not one line of JSON: ${show(reply.line)}`;
  }
  implementation.restart();
  return { failure };
}
