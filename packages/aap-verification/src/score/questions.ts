// The buyer's questions: which targets count, until when a call may be made, and what really happened.
import { type CrossFinding, InputError, isObject, option, parseJson, plainName, show } from "@crossfoot/core";
import type { TableContent } from "@crossfoot/core/csv";
import { sha256Hex } from "#sha256";
import { type Grade, gradePrediction } from "../check/grade.js";
import { judgeOutcome } from "../check/outcome.js";
import { isProbability, parseNumber, type Prediction, readCategory, readChances } from "../check/prediction.js";
import { contradictedOutcome, usableQuestion } from "../check/track-record-rules.js";
import { createFinding } from "../ledger/audit/context.js";
import { CREDIT, findPrediction } from "../ledger/calls.js";
import type { Agent, ContractEntry } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { parseYesNo, type Row, RowFault, Table } from "../ledger/table.js";
import { type Attempt, type Result, scoreBaseRate } from "./accuracy.js";
import { Clusters } from "./statistics.js";
import { type CallCounts, LedgerCall, type ProofOfTime, type Selection } from "./track-record.js";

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
 * and `tolerance`. Throws an `InputError` with a finding for each bad row. `file` names the table in
 * messages, and `onRow` is told how many rows are held.
 *
 * @example reputationOf(records, { questions: readQuestions(csv) });
 */
export function readQuestions(
  content: TableContent,
  file = "the questions",
  onRow?: (count: number) => void,
): Questions {
  const table = new Table(content, file, ["target", "closes", "outcome"], ["baseline", "event", "tolerance"]);
  const byTarget = new Map<string, Question>();
  table.forEachRow((row) => {
    const question = readQuestion(table, row);
    if (byTarget.has(question.target))
      throw new RowFault(`an earlier row has the same target, ${show(question.target)}`);
    byTarget.set(question.target, question);
    onRow?.(byTarget.size);
  });
  table.refuseFaults(usableQuestion, "cannot be read, so nothing was scored");
  const all = [...byTarget.values()];
  const others = all.filter(({ outcome }) => typeof outcome === "string" && parseYesNo(outcome) === undefined);
  const isUndecided = ({ outcome, number, tolerance }: Question): boolean =>
    (number === 0.5 && tolerance === undefined) || UNDECIDED.test(outcome ?? "");
  const [first] = others;
  if (first && others.length < all.filter(isResolved).length && others.every(isUndecided)) {
    const message = `${file} has the outcome ${show(first.outcome)} for ${show(first.target)}, and the other questions are yes or no`;
    throw new InputError(message, {
      hint: "Write void for a tie or a cancelled question, and nothing for an open one.",
    });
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
  return WORDS.test(answer) ? plainName(answer) : String(parseNumber(answer) ?? answer);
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
export function* checkOutcomes(ledger: Ledger, questions: Questions): Generator<CrossFinding, void> {
  for (const { contract, actual_value: actual, record } of ledger.verifications.firsts) {
    const question = typeof contract === "string" ? undefined : findQuestion(questions, contract);
    if (!question || !isResolved(question) || actual === null || agreesWith(actual, question)) continue;
    const message = `the outcome of ${show(question.target)} is stated as ${show(actual)}, but the questions give ${show(question.outcome)}`;
    const remark = { pointer: "/outcome_result/actual_value", message, expected: question.outcome, actual };
    yield createFinding(contradictedOutcome, "aap-verification", record, remark);
  }
}

function agreesWith(actual: unknown, { outcome, number }: Resolved): boolean {
  if (typeof actual === "boolean") return actual === parseYesNo(outcome);
  if (typeof actual === "number") return actual === number;
  const category = readCategory(actual);
  return category !== undefined && isSameAnswer(category, outcome);
}

class QuestionCall extends LedgerCall {
  constructor(
    contract: ContractEntry,
    grade: Grade | undefined,
    cluster: number | undefined,
    private readonly judged: { credit: number | undefined; closes: number; isProved: boolean },
  ) {
    super(contract, contract.verification, grade, cluster);
  }

  override get credit(): number | undefined {
    return this.judged.credit;
  }

  override get verifiedAt(): number {
    return this.judged.closes;
  }

  override get committed(): boolean {
    return this.judged.isProved;
  }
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
  const counts = {
    graded: 0,
    ungraded: 0,
    unverified: 0,
    missing: 0,
    open: 0,
    void: 0,
    outside: 0,
    superseded: 0,
    committed: 0,
  };
  const last = findLastCalls(agent, questions, from, counts);
  const listed = [...questions.byTarget.values()].filter(({ closes }) => closes >= from);
  const resolved = listed.filter(isResolved).sort((a, b) => a.closes - b.closes || (a.target < b.target ? -1 : 1));
  const inOrder = [...resolved.filter((one) => last.has(one)), ...resolved.filter((one) => !last.has(one))];
  const clusters = new Clusters();
  const attempts = inOrder.map((question): Attempt => {
    const [contract, cluster] = [last.get(question), clusters.find(question.event)];
    return contract ? answerQuestion(contract, question, questions, cluster, provedAt) : { cluster };
  });
  const calls = attempts.filter((attempt) => attempt instanceof QuestionCall);
  counts.graded = calls.filter(({ grade }) => grade).length;
  counts.ungraded = calls.length - counts.graded;
  counts.committed = calls.filter(({ committed }) => committed).length;
  const results = inOrder.map((question, index) => toResult(question, questions, attempts[index]?.grade));
  const baseRates = scoreBaseRate(results);
  const categories = results.flatMap(({ actual }, index) =>
    typeof actual === "string" && inOrder[index]?.baselineLoss === undefined ? actual : [],
  );
  const open = listed.filter(({ outcome }) => outcome === undefined).length;
  return {
    calls,
    attempts,
    references: inOrder.map(({ baselineLoss }, index) => baselineLoss ?? baseRates[index] ?? 0),
    hasBaseline: resolved.some(({ baselineLoss }) => baselineLoss !== undefined),
    counts,
    coverage: {
      questions: resolved.length,
      answered: calls.length,
      share: calls.length / Math.max(1, resolved.length),
      ownTolerances: calls.filter(
        ({ grade }, at) => grade?.tolerance !== undefined && inOrder[at]?.tolerance === undefined,
      ).length,
      categories: new Set(categories).size,
      open,
      void: listed.length - resolved.length - open,
    },
  };
}

/** Also counts the contracts that it leaves out. */
function findLastCalls(
  agent: Agent,
  questions: Questions,
  from: number,
  counts: CallCounts,
): Map<Question, ContractEntry> {
  const last = new Map<Question, ContractEntry>();
  for (const contract of agent.contracts) {
    const question = findQuestion(questions, contract);
    if (!question || question.closes < from) counts.outside++;
    else if (question.outcome === undefined) counts.open++;
    else if (question.outcome === null) counts.void++;
    else {
      counts.superseded++;
      const before = last.get(question)?.declaredAt ?? -Infinity;
      if (before <= contract.declaredAt && contract.declaredAt <= question.closes) last.set(question, contract);
    }
  }
  counts.superseded -= last.size;
  return last;
}

function answerQuestion(
  contract: ContractEntry,
  question: Resolved,
  questions: Questions,
  cluster: number | undefined,
  provedAt: ProofOfTime,
): QuestionCall {
  const { commitment, confidence, record, verification } = contract;
  const own = findPrediction(contract, verification) ?? {};
  const prediction =
    question.tolerance === undefined ? own : { predicted_value: own.predicted_value, tolerance: question.tolerance };
  const actual_value = readOutcome(question, questions, prediction);
  const grade = gradePrediction(prediction, actual_value, confidence);
  const { predicted_value, tolerance, partial_tolerance } = prediction;
  const judgement = grade && judgeOutcome({ predicted_value, tolerance, partial_tolerance, actual_value });
  const credit = judgement && ("status" in judgement ? CREDIT[judgement.status] : 0);
  // A stamp on a contract says nothing of a prediction that only the verification holds.
  const holdsPrediction = commitment?.seal !== undefined || commitment?.predicted_value !== undefined;
  const isProved = holdsPrediction && provedAt(record) <= question.closes;
  return new QuestionCall(contract, grade, cluster, { credit, closes: question.closes, isProved });
}

/** The table says what kind of question it is, so the form of an answer cannot make the base rate easier to beat. */
function toResult(
  { outcome, number, tolerance }: Resolved,
  { hasNumbers }: Questions,
  grade: Grade | undefined,
): Result {
  if (tolerance !== undefined) return { actual: number ?? NaN, tolerance };
  if (grade?.tolerance !== undefined) return grade;
  const yes = hasNumbers && number !== undefined ? undefined : parseYesNo(outcome);
  if (yes !== undefined) return { actual: yes };
  return { actual: normaliseAnswer(String(number ?? outcome)), answers: grade?.answers?.map(normaliseAnswer) };
}
