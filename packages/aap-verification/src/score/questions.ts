// The buyer's questions: which targets count, until when a call may be made, and what really happened.
import { InputError, isObject, option, parseJson, toPlainName, show } from "@crossfoot/core";
import type { TableContent } from "@crossfoot/core/csv";
import { sha256Hex } from "@crossfoot/core/hash";
import { type Grade, gradePrediction } from "../check/grade.js";
import { judgeOutcome } from "../check/outcome.js";
import { isProbability, parseNumber, type Prediction, readCategory, readChances } from "../check/prediction.js";
import { RULES } from "../check/ledger-rules.js";
import { type Findings, createFinding } from "../ledger/audit.js";
import { CREDIT, findPrediction } from "../ledger/calls.js";
import type { Agent, ContractEntry } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { parseYesNo, type Row, RowFault, Table } from "../ledger/table.js";
import { type Attempt, type Result, scoreBaseRate } from "./accuracy.js";
import { Clusters } from "./statistics.js";
import { countSelection, LedgerCall, type ProofOfTime, type Selection } from "./track-record.js";

interface Question {
  readonly target: string;
  readonly closes: number;
  /** As the table writes it. Undefined while the question is open, and null if it is void. */
  readonly outcome: string | null | undefined;
  /** The outcome, if it is a number. */
  readonly number: number | undefined;
  /** How far off a predicted number may be. */
  readonly tolerance: number | undefined;
  /** The Brier score of its baseline. */
  readonly baselineLoss: number | undefined;
  readonly event: string | undefined;
}

/** Read as a category, one of these would make an honest ledger contradict the table. */
const UNDECIDED =
  /^(n\/?a|nan|null|none|tbd|open|pending|unknown|ambiguous|annulled|cancell?ed|postponed|tie|draw|#.+|[-–?]+)$/i;

/** Not "A-", which is another grade than "A". */
const WORDS = /^[a-z]+([\s_-][a-z]+)*$/i;

type Resolved = Question & { outcome: string };

/** A table of questions, as `readQuestions` gives it. */
export interface Questions {
  readonly byTarget: ReadonlyMap<string, Question>;
  /** Some outcome is a number other than 0 and 1, so those two need not mean no and yes. */
  readonly hasNumbers: boolean;
  /** Names the table by its content, however it was saved. */
  readonly digest: string;
}

export const questionsOption = option.is<Questions>(
  "the result of readQuestions",
  (value) => isObject(value) && value.byTarget instanceof Map,
);

/**
 * Reads CSV, JSON or JSON Lines with the columns `target`, `closes` and `outcome`, and perhaps `baseline`, `event`
 * and `tolerance`. Throws an `InputError` with a finding for each bad row. `file` names the table in messages.
 *
 * @example reputationOf(records, { questions: readQuestions(csv) });
 */
export function readQuestions(content: TableContent, file = "the questions"): Questions {
  const table = new Table(content, file, ["target", "closes", "outcome"], ["baseline", "event", "tolerance"]);
  const byTarget = new Map<string, Question>();
  table.forEachRow((row) => {
    const question = readQuestion(table, row);
    if (byTarget.has(question.target))
      throw new RowFault(`an earlier row has the same target, ${show(question.target)}`);
    byTarget.set(question.target, question);
  });
  table.refuseFaults(RULES.usableQuestion, "cannot be read, so nothing was scored");
  const all = [...byTarget.values()];
  const others = all.filter(({ outcome }) => typeof outcome === "string" && parseYesNo(outcome) === undefined);
  const isUndecided = ({ outcome, number, tolerance }: Question): boolean =>
    (number === 0.5 && tolerance === undefined) || UNDECIDED.test(outcome ?? "");
  const [first] = others;
  if (first && others.length < all.filter(isResolved).length && others.every(isUndecided)) {
    const message = `${file} has the outcome ${show(first.outcome)} for ${show(first.target)}, and the other questions are yes or no`;
    const hint = "Write void for a tie or a cancelled question, and nothing for an open one.";
    throw new InputError(message, { hint });
  }
  const rows = all.map(({ target, closes, outcome = "", number, tolerance, baselineLoss, event }) =>
    JSON.stringify([target, closes, number ?? outcome, tolerance, baselineLoss, event]),
  );
  const hasNumbers = others.some(({ number }) => number !== undefined);
  return { byTarget, hasNumbers, digest: `sha256:${sha256Hex(rows.sort().join("\n"))}` };
}

function readQuestion(table: Table, row: Row): Question {
  const text = table.text(row, "outcome");
  const outcome = text === "" ? undefined : text.toLowerCase() === "void" ? null : text;
  const tolerance = table.text(row, "tolerance") === "" ? undefined : Math.abs(table.number(row, "tolerance"));
  return {
    target: table.filled(row, "target").normalize(),
    closes: table.time(row, "closes"),
    outcome,
    number: outcome && tolerance !== undefined ? table.number(row, "outcome") : table.findNumber(text),
    tolerance,
    baselineLoss: scoreBaseline(table, row, outcome),
    event: table.text(row, "event") || undefined,
  };
}

function scoreBaseline(table: Table, row: Row, outcome: Question["outcome"]): number | undefined {
  const text = table.text(row, "baseline");
  if (text === "") return undefined;
  const predicted_value = text.startsWith("{") ? parseJson(text) : table.probability(row, "baseline");
  if (typeof outcome !== "string") return undefined;
  const actual = isProbability(predicted_value) ? parseYesNo(outcome) : matchCategory(predicted_value, outcome);
  const grade = gradePrediction({ predicted_value }, actual, 1);
  if (grade) return grade.brier;
  throw new RowFault(
    `baseline must be the probability of yes, or one for each category as in {"home":0.6,"away":0.4}; ${show(text)} does not fit the outcome ${show(outcome)}`,
  );
}

/** An accented letter is the same whether it is saved as one character or as two. */
export function findQuestion({ byTarget }: Questions, { target = "" }: ContractEntry): Question | undefined {
  return byTarget.get(target.normalize());
}

function isResolved(question: Question): question is Resolved {
  return typeof question.outcome === "string";
}

/** One spelling for "Home" and "home", and one for "3.0" and "3". */
function normaliseAnswer(answer: string): string {
  return WORDS.test(answer) ? toPlainName(answer) : String(parseNumber(answer) ?? answer);
}

/** Also true of "yes" and "1". */
function isSameAnswer(a: string, b: string): boolean {
  return normaliseAnswer(a) === normaliseAnswer(b) || (parseYesNo(a) !== undefined && parseYesNo(a) === parseYesNo(b));
}

/** The outcome as the prediction spells it. */
function matchCategory(predicted: unknown, outcome: string): string {
  const chances = readChances(predicted);
  const names = typeof chances === "string" ? [readCategory(predicted) ?? outcome] : chances.map(([name]) => name);
  const alike = names.filter((name) => isSameAnswer(name, outcome));
  return alike.length === 1 ? (alike[0] ?? outcome) : outcome;
}

/** The outcome in the prediction's terms, or undefined if that is no answer to this question. */
function readOutcome(question: Resolved, { hasNumbers }: Questions, prediction: Prediction): unknown {
  const { predicted_value: predicted, tolerance } = prediction;
  if (question.tolerance !== undefined) return question.number;
  if (typeof predicted === "number" && (tolerance !== undefined || !isProbability(predicted))) {
    // The agent sets the tolerance, and "0.5, give or take 1" would beat any baseline on a yes/no.
    return hasNumbers && question.baselineLoss === undefined ? question.number : undefined;
  }
  if (typeof predicted === "number" || typeof predicted === "boolean") return parseYesNo(question.outcome);
  return matchCategory(predicted, question.outcome);
}

/** A finding for each verification that states another outcome than the table does. */
export function* checkOutcomes(ledger: Ledger, questions: Questions): Findings {
  for (const verification of ledger.verifications.values()) {
    const { contract, actual_value: actual } = verification;
    const question = typeof contract === "string" ? undefined : findQuestion(questions, contract);
    if (!question || !isResolved(question) || actual === null || agreesWith(actual, question)) continue;
    const message = `the outcome of ${show(question.target)} is stated as ${show(actual)}, but the questions give ${show(question.outcome)}`;
    const remark = { pointer: "/outcome_result/actual_value", message, expected: question.outcome, actual };
    yield createFinding(RULES.contradictedOutcome, verification, remark);
  }
}

function agreesWith(actual: unknown, { outcome, number }: Resolved): boolean {
  if (typeof actual === "boolean") return actual === parseYesNo(outcome);
  if (typeof actual === "number") return actual === number;
  const category = readCategory(actual);
  return category !== undefined && isSameAnswer(category, outcome);
}

/**
 * Scores each question that has an outcome by the agent's last call before it closed. A skipped question gets the
 * worst score, since any kinder rule would pay an agent to skip those on which it expects to do worse.
 *
 * The last call is chosen by the ledger's own dates, and must then be proved. To choose the last proved one would let
 * the agent choose afterwards, by holding back a stamp.
 */
export function selectByQuestions(
  agent: Agent,
  questions: Questions,
  provedAt: ProofOfTime,
  from = -Infinity,
): Selection {
  const last = new Map<Question, ContractEntry>();
  const others = { open: 0, void: 0, outside: 0, superseded: 0 };
  for (const contract of agent.contracts) {
    const question = findQuestion(questions, contract);
    if (!question || question.closes < from) others.outside++;
    else if (!isResolved(question)) others[question.outcome === null ? "void" : "open"]++;
    else {
      others.superseded++;
      const before = last.get(question)?.declaredAt ?? -Infinity;
      if (before <= contract.declaredAt && contract.declaredAt <= question.closes) last.set(question, contract);
    }
  }
  others.superseded -= last.size;

  const listed = [...questions.byTarget.values()].filter(({ closes }) => closes >= from);
  const resolved = listed.filter(isResolved).sort((a, b) => a.closes - b.closes || (a.target < b.target ? -1 : 1));
  const inOrder = [...resolved.filter((one) => last.has(one)), ...resolved.filter((one) => !last.has(one))];
  const clusters = new Clusters();
  const attempts = inOrder.map((question): Attempt => {
    const [contract, cluster] = [last.get(question), clusters.find(question.event)];
    if (!contract) return { cluster };
    const [grade, credit] = gradeAnswer(contract, question, questions);
    // A stamp on a contract says nothing of a prediction that only the verification holds.
    const holdsPrediction = contract.seal !== undefined || contract.predicted_value !== undefined;
    const committed = holdsPrediction && provedAt(contract.record) <= question.closes;
    return new LedgerCall(contract, grade, cluster, credit, question.closes, committed);
  });
  const calls = attempts.filter((attempt) => attempt instanceof LedgerCall);
  const results = inOrder.map((question, at) => toResult(question, questions, attempts[at]?.grade));
  const baseRates = scoreBaseRate(results);
  const categories = results.filter(
    ({ actual }, at) => typeof actual === "string" && inOrder[at]?.baselineLoss === undefined,
  );
  const byOwn = calls.filter(({ grade }, at) => grade?.tolerance !== undefined && inOrder[at]?.tolerance === undefined);
  const open = listed.filter(({ outcome }) => outcome === undefined).length;
  return {
    calls,
    attempts,
    references: inOrder.map(({ baselineLoss }, at) => baselineLoss ?? baseRates[at] ?? 0),
    hasBaseline: resolved.some(({ baselineLoss }) => baselineLoss !== undefined),
    counts: countSelection(calls, others),
    coverage: {
      questions: resolved.length,
      answered: calls.length,
      share: calls.length / Math.max(1, resolved.length),
      ownTolerances: byOwn.length,
      categories: new Set(categories.map(({ actual }) => actual)).size,
      open,
      void: listed.length - resolved.length - open,
    },
  };
}

function gradeAnswer(contract: ContractEntry, question: Resolved, questions: Questions): [Grade?, number?] {
  const { predicted_value, tolerance, partial_tolerance } = findPrediction(contract, contract.verification) ?? {};
  const prediction =
    question.tolerance === undefined
      ? { predicted_value, tolerance, partial_tolerance }
      : { predicted_value, tolerance: question.tolerance };
  const actual_value = readOutcome(question, questions, prediction);
  const grade = gradePrediction(prediction, actual_value, contract.confidence);
  const judgement = grade && judgeOutcome(Object.assign(prediction, { actual_value }));
  return [grade, judgement && ("status" in judgement ? CREDIT[judgement.status] : 0)];
}

/** The table says what kind of question it is, so the form of an answer cannot make the base rate easier to beat. */
function toResult({ outcome, number, tolerance }: Resolved, { hasNumbers }: Questions, grade?: Grade): Result {
  if (tolerance !== undefined) return { actual: number ?? NaN, tolerance };
  if (grade?.tolerance !== undefined) return grade;
  const yes = hasNumbers && number !== undefined ? undefined : parseYesNo(outcome);
  if (yes !== undefined) return { actual: yes };
  return { actual: normaliseAnswer(String(number ?? outcome)), answers: grade?.answers?.map(normaliseAnswer) };
}
