import { errorMessage, isArray, isObject } from "@crossfoot/core";
import { parseExactJson } from "../../check/canonical/parse.js";
import { outcomeOf } from "../../check/decision.js";
import { dig, isTextList } from "../../check/values.js";
import { fieldAt } from "../field-path.js";
import { fixtureVerdict, proofVerdicts } from "./fixture-gates.js";
import type { Verdict } from "./fixture-inputs.js";
import { type CaseInput, PROTOCOL } from "./protocol.js";

/**
 * Crossfoot's own gates as an implementation for the harness: a line in, a line out. It accepts the corpus's
 * placeholder signatures, so it must never judge a real request.
 *
 * @example
 * const answer = fixtureMode();
 * const implementation = { ask: async (line) => ({ ok: true, line: answer(line) }), restart() {} };
 * await testImplementation({ corpusRoot, implementation, about });
 */
export function fixtureMode(): (line: string) => string {
  let last: { input: CaseInput; verdict: Verdict } | undefined;
  return (line) => {
    let id: unknown = null;
    try {
      const message = parseExactJson(line);
      id = dig(message, "id");
      const [input, names] = [dig(message, "input"), dig(message, "observe")];
      if (dig(message, "protocol") !== PROTOCOL) throw new Error(`only protocol ${PROTOCOL} is understood`);
      if (last && isTextList(names)) {
        const { input: asked, verdict } = last;
        return JSON.stringify({
          id,
          observed: Object.fromEntries(names.map((name) => [name, observe(name, asked, verdict)])),
        });
      }
      if (!isObject(input)) throw new Error("the message has no input");
      last = { input, verdict: fixtureVerdict(input) };
      return JSON.stringify({ id, ...last.verdict, observes: true });
    } catch (error) {
      return JSON.stringify({ id, status: "error", limitations: [errorMessage(error)] });
    }
  };
}

/** Undefined for what the gates did not see. Above all, they issue no receipt whose fields could be looked for. */
function observe(name: string, input: CaseInput, { outcome }: Verdict): boolean | undefined {
  const { admission_receipt: admission, post_execution_receipt: post, request } = input;
  if (name === "decision.outcome")
    return ["allow", "attenuate"].includes(admission ? outcomeOf(admission) : (outcome ?? ""));
  if (name.startsWith("jose.")) {
    const verdicts = proofVerdicts(input);
    return verdicts.length > 0 && verdicts.every(({ stages }) => stages.some((stage) => stage === name));
  }
  if (post) {
    const violations = dig(post, "result", "policy_violations");
    if (name === "result.policy_violations") return isArray(violations) && violations.length === 0;
    const [, path] = /^post_execution\.(.*)/.exec(name) ?? [];
    return path === undefined ? undefined : fieldAt(post, path).value !== undefined;
  }
  if (request && (name === "request.audience" || name === "target.audience")) {
    return dig(request, "audience") === dig(request, "target", "audience");
  }
  if (name === "evidence.verification.failure_reason") return outcome === "deny";
  // A request's evidence is not in the corpus, so nothing is known of it unless a gate refused.
  if (name === "evidence.verification.result" && (!request || outcome === "deny")) return outcome === "allow";
  return undefined;
}
