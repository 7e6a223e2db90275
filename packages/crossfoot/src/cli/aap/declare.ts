import { type Declaration, DECLARE_OPTIONS } from "@crossfoot/aap-verification/declare";
import { IMPORT_OPTIONS } from "@crossfoot/aap-verification/import";
import { declareFile, declareInto } from "@crossfoot/aap-verification/node";
import { formatCount, formatList, option, optionError, show } from "@crossfoot/core";
import { parseExactJson } from "@crossfoot/core/json";
import { defineCommand, type ExitStatus, spellFlag, type Values } from "../command.js";
import { toFlag, toFlags } from "../flags.js";
import { deliver } from "../output.js";
import { formatRecords, ledgerFlag, sayWarnings, waitFlag } from "./writing.js";

const fields = {
  agent: { value: "ID", help: "the agent that commits itself" },
  description: { value: "TEXT", help: "what it is about to do" },
  target: { value: "TEXT", help: "what the call is about; agents are compared by it" },
  event: { value: "TEXT", help: "what several targets have in common; an interval counts them as one" },
  predict: { value: "VALUE", help: `a probability of yes, true, false, a category, {"a":0.7,"b":0.3}, or a number` },
  tolerance: toFlag(option.nonNegative, ["N", "how far off a predicted number may be, and be correct"]),
  confidence: toFlag(option.fraction, [
    "P",
    "the probability that the call is correct, unless it states probabilities",
  ]),
  risk: { value: "RISK", choices: IMPORT_OPTIONS.risk.choices ?? [], help: "how much is at stake" },
  riskLevel: { value: "LEVEL", choices: IMPORT_OPTIONS.riskLevel.choices ?? [], help: "what it does to the world" },
  expires: toFlag(option.time, ["TIME", "when the contract ends; from then on it is due a verification"]),
  agentVersion: { value: "X.Y.Z", help: "the agent's version" },
  id: { value: "ID", help: "the contract's id, so that a retry adds nothing (default: random)" },
} as const;

export default defineCommand({
  summary: "Commit to a prediction before acting",
  description:
    "Appends a contract to the ledger and prints it. Describe it with the options, or in FILE, which holds one or many contracts without declared_at. A contract that is never settled counts against the agent. With --seal the ledger gets only a salted hash of the prediction; the prediction is kept in LEDGER.pending, where settle finds it.",
  operands: ["[FILE]"],
  options: {
    ledger: { ...ledgerFlag, required: true },
    ...fields,
    ...toFlags(DECLARE_OPTIONS, {
      seal: "keep the prediction secret until it is settled",
      now: ["TIME", "the time of declaring, which proves nothing (default: the clock)"],
    }),
    timeoutMs: waitFlag,
  },
  examples: [
    'crossfoot aap declare --ledger ledger.jsonl --agent frost-watch --description "Frost tonight?" --predict 0.8 --risk low --risk-level read --expires 2030-01-02',
    "crossfoot aap declare contracts.jsonl --ledger ledger.jsonl --seal",
  ],
  async run([file], { ledger, seal, now, timeoutMs, ...values }, io): Promise<ExitStatus> {
    const [flag] = Object.entries(values).find(([key, value]) => key in fields && value !== undefined) ?? [];
    if (file !== undefined && flag !== undefined)
      throw optionError(`${spellFlag(flag)} is for a contract that is not in a file`);
    const options = { seal, now, timeoutMs };
    const result = await (file === undefined
      ? declareInto(ledger, [readDeclaration(values)], options)
      : declareFile(file, ledger, options));
    deliver(formatRecords(result), undefined, io);
    sayWarnings(result, io);
    const repeats = result.count - result.added;
    if (repeats > 0)
      io.say(`${formatCount(repeats, "contract was", "contracts were")} already declared, and not added again.`);
    if (seal) io.say(`The prediction is kept in ${ledger}.pending. Do not publish or delete that folder.`);
    return 0;
  },
});

function readDeclaration(values: Values<typeof fields>): Declaration {
  const { agent, description, risk, riskLevel, expires, predict, target, event, tolerance, confidence } = values;
  if (agent === undefined || description === undefined || !risk || !riskLevel || expires === undefined) {
    const needed = Object.entries({ agent, description, risk, riskLevel, expires });
    const missing = needed.flatMap(([key, value]) => (value === undefined ? spellFlag(key) : []));
    throw optionError(`without a FILE, a contract needs ${formatList(missing)}`);
  }
  const predicted_value = predict === undefined ? undefined : parsePrediction(predict);
  return {
    contract_id: values.id,
    agent_id: agent,
    agent_version: values.agentVersion,
    action_intent: { type: "signal_generation", description, target, event, predicted_value, tolerance },
    confidence_band: confidence === undefined ? undefined : { point_estimate: confidence },
    risk_classification: { level: riskLevel, category: risk },
    validity_window: { expires_at: new Date(expires).toISOString().replace(".000Z", "Z") },
  };
}

/** JSON, or else a category's name. What looks like mistyped JSON or a number is not taken as a name. */
function parsePrediction(text: string): unknown {
  const value = parseExactJson(text);
  if (value !== undefined) return value;
  if (!/^\s*([{["]|$)|^([\d.,]+%?|true|false|yes|no)$/i.test(text)) return text;
  const wanted = `a value such as 0.8, true, rain or {"rain":0.7,"sun":0.3}`;
  throw optionError(`--predict takes ${wanted}, not ${show(text)}; quote a category as JSON`);
}
