import type { Declaration } from "@crossfoot/aap-verification/declare";
import { declareFile, declareInto } from "@crossfoot/aap-verification/node";
import { countOf, InputError, listOf, show } from "@crossfoot/core";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { numberArgument, timeArgument } from "../arguments.js";
import { defineCommand, type ExitStatus, type Values } from "../command.js";
import { toPrintableLines } from "../output.js";
import { RISK_LEVELS, RISKS, sayIfTorn, Warnings, parseLedgerTimeout, ledgerTimeoutOption } from "./shared.js";

const fields = {
  agent: { value: "ID", help: "the agent that commits itself" },
  description: { value: "TEXT", help: "what it is about to do" },
  target: { value: "TEXT", help: "what the call is about; agents are compared by it" },
  event: { value: "TEXT", help: "what several targets have in common; an interval counts them as one" },
  predict: {
    value: "VALUE",
    help: `a probability of yes, true or false, a category, {"rain":0.7,"sun":0.3}, or a number`,
  },
  tolerance: { value: "N", help: "how far off a predicted number may be, and be correct" },
  confidence: {
    value: "P",
    help: "the probability that the call is correct; not needed if it is made of probabilities",
  },
  risk: { value: "RISK", choices: RISKS, help: "how much is at stake" },
  "risk-level": { value: "LEVEL", choices: RISK_LEVELS, help: "what the action does to the world" },
  expires: { value: "TIME", help: "when the contract ends; from then on it is due a verification" },
  "agent-version": { value: "X.Y.Z", help: "the agent's version" },
  id: { value: "ID", help: "the contract's id, so that a retry adds nothing (default: random)" },
} as const;

export default defineCommand({
  summary: "Commit to a prediction before acting",
  description:
    "Appends a contract to the ledger and prints it. Describe it with the options, or in FILE, which holds one or many contracts without declared_at. A contract that is never settled counts against the agent. With --seal the ledger gets only a salted hash of the prediction; the prediction is kept in LEDGER.pending, where settle finds it.",
  operands: ["[FILE]"],
  options: {
    ledger: { value: "FILE", required: true, help: "JSON Lines to append to; made if absent" },
    seal: { help: "keep the prediction secret until it is settled" },
    ...fields,
    now: { value: "TIME", help: "the time of declaring, which proves nothing (default: the clock)" },
    timeout: ledgerTimeoutOption,
  },
  examples: [
    'crossfoot aap declare --ledger ledger.jsonl --agent frost-watch --description "Frost tonight?" --predict 0.8 --risk low --risk-level read --expires 2030-01-02',
    "crossfoot aap declare contracts.jsonl --ledger ledger.jsonl --seal",
  ],
  async run([file], { ledger, seal, now, timeout, ...values }, io): Promise<ExitStatus> {
    const [flag] = Object.entries(values).find(([name, value]) => name in fields && value !== undefined) ?? [];
    if (file !== undefined && flag !== undefined)
      throw createMisuse(`--${flag} is for a contract that is not in a file`);
    const options = { seal, now: timeArgument("--now", now), timeoutMs: parseLedgerTimeout(timeout) };
    const warnings = new Warnings();
    const result =
      file === undefined
        ? await declareInto(ledger, [readDeclaration(values)], options)
        : await declareFile(file, ledger, { ...options, onDeclared: warnings.add });
    const count = "count" in result ? result.count : 1;
    if ("declared" in result) result.declared.forEach(warnings.add);
    // One contract is printed as JSON, and several as JSON Lines.
    for (const line of "count" in result
      ? result.readLines()
      : result.declared.map(({ contract }) => stringifyJson(contract))) {
      io.out(toPrintableLines(count > 1 ? [line] : stringifyJson(parseExactJson(line), 2).split("\n")));
    }
    sayIfTorn(result, io);
    warnings.say(io);
    const repeats = count - result.added;
    if (repeats > 0)
      io.say(`${countOf(repeats, "contract was", "contracts were")} already declared, and not added again.`);
    if (seal) io.say(`The prediction is kept in ${ledger}.pending. Do not publish or delete that folder.`);
    return 0;
  },
});

function createMisuse(message: string): InputError {
  return new InputError(message, { reason: "invalid-option", hint: "See crossfoot aap declare --help." });
}

function readDeclaration(values: Values<typeof fields>): Declaration {
  const { agent, description, risk, "risk-level": level, predict, target, event } = values;
  const expiresAt = timeArgument("--expires", values.expires);
  if (agent === undefined || description === undefined || !risk || !level || expiresAt === undefined) {
    const missing = (["agent", "description", "risk", "risk-level", "expires"] as const).filter(
      (name) => values[name] === undefined,
    );
    throw createMisuse(`without a FILE, a contract needs ${listOf(missing.map((name) => `--${name}`))}`);
  }
  const confidence = numberArgument("--confidence", values.confidence, { max: 1 });
  const tolerance = numberArgument("--tolerance", values.tolerance);
  return {
    contract_id: values.id,
    agent_id: agent,
    agent_version: values["agent-version"],
    action_intent: {
      type: "signal_generation",
      description,
      target,
      event,
      predicted_value: predict === undefined ? undefined : parsePrediction(predict),
      tolerance,
    },
    confidence_band: confidence === undefined ? undefined : { point_estimate: confidence },
    risk_classification: { level, category: risk },
    validity_window: { expires_at: new Date(expiresAt).toISOString().replace(".000Z", "Z") },
  };
}

/** JSON, or else a category's name. What looks like mistyped JSON or a number is not taken as a name. */
function parsePrediction(text: string): unknown {
  const value = parseExactJson(text);
  if (value !== undefined) return value;
  if (!/^\s*([{["]|$)|^([\d.,]+%?|true|false|yes|no)$/i.test(text)) return text;
  throw createMisuse(
    `--predict takes a value such as 0.8, true, rain or {"rain":0.7,"sun":0.3}, not ${show(text)}; quote a category as JSON`,
  );
}
