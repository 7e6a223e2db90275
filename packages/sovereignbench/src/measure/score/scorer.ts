// The scorer is closed: what the filter wrote protects a value only if it is shown or declared to hold nothing of it.
import { watchHeap } from "@crossfoot/core";
import { yieldToEventLoop } from "@crossfoot/core/run";
import type { Declaration, RecordsHeader } from "../../check/schema/index.js";
import { type Case, listClasses } from "../../test-set/cases.js";
import type { Label, Request } from "../../test-set/request.js";
import { isLetterOrDigit, LETTER_OR_DIGIT, reduceToLetters, type Token, tokenise } from "../../test-set/text.js";
import { observeFailure, type Observation } from "../observation.js";
import { mapRuns, type Score } from "../tally.js";
import { align, alignBySpans } from "./align.js";
import { Counters, type Sample } from "./counters.js";
import { TokenLeaks } from "./token-leaks.js";
import { keepAddedParts, keepFoundElsewhere } from "./other-fields.js";
import { findHexPayload } from "./encodings.js";
import { findConstants, type Frame, learnFrame, matchAny, removeFrame, type UnknownText } from "./fixed-texts.js";
import { summarizeForms } from "./forms.js";
import { type Hash, holdsUnsaltedHash } from "./hashes.js";
import { BRACKETS, isMask, KindWords, MOST_REMEMBERED } from "./labels.js";
import { BRACKETED, compilePlaceholder, isOpaque, MarkerFinder } from "./markers.js";
import { DECLARED, KEPT, type Replacement, Survival, toScore, type Unexplained } from "./survival.js";

/** What the tester vouches for. */
export interface Declared {
  /** Global, as `compilePlaceholder` makes it. */
  placeholder?: RegExp | undefined;
  substitutes?: boolean | undefined;
}

/** What was seen of a request in a run. Runs in which it fared alike may share one object, which is scored once. */
export type Observed = (run: number, index: number) => Observation | undefined;

export interface ScoredRuns extends Required<Pick<RecordsHeader, "forms" | "unlabelled">> {
  /** For each case, its score in each run. */
  scores: Score[][];
  proposed: Declaration | undefined;
}

interface Traced {
  score: Score;
  survival: Survival;
  unexplained: Unexplained[];
}

/** No alignment sees these, and they can spell anything. An emoji has at most two in a row. */
const INVISIBLE_RUN = /\p{Default_Ignorable_Code_Point}{3,}/gu;
const THREE_WORDS = /(?<!\S)(?=(\S+ \S+ \S+))/g;
/** Of one match. Each place in it costs a search of the request. */
const LONGEST_STUDIED = 1000;
const DEEPEST_NESTING = 8;
/** A longer token that the filter wrote has room for anything, and would take minutes to decode. */
const LONGEST_TOKEN = 100_000;

/** It first traces every output to learn what the filter writes, and then again those that the learning may change. */
class Scorer {
  readonly kinds: KindWords;
  /** The masks, labels and counters that were seen, for `learnPlaceholders`. */
  readonly safe = new Set<string>();
  private readonly counters: Counters;
  private readonly tokenLeaks: TokenLeaks;
  private readonly unknownTexts: UnknownText[] = [];
  private readonly labelled = new Map<string | undefined, number>();
  private finder: MarkerFinder;
  private constants: RegExp | undefined;
  /** Set once the learning has ended. */
  private frame: Frame | undefined;

  constructor(
    private readonly declared: Declared,
    classes: Iterable<string>,
    /** In the order of the measurement. `undefined` stands for requests whose output is not known. */
    private readonly listSamples: () => Iterable<Sample | undefined>,
    private readonly hash?: Hash,
  ) {
    this.kinds = new KindWords(classes);
    this.counters = new Counters(listSamples(), this.kinds);
    this.tokenLeaks = new TokenLeaks(this.kinds);
    this.finder = this.createFinder();
  }

  /** Ends the learning. True if the filter wrote anything unknown, which may now prove to be a label. */
  endLearning(): boolean {
    this.constants = matchAny(findConstants(this.unknownTexts, this.labelled, this.kinds));
    this.finder = this.createFinder();
    this.tokenLeaks.endLearning();
    const samples = this.unknownTexts.length > 0 ? [...this.listSamples()] : [];
    this.frame = learnFrame(samples.flatMap((one) => (one && one.output !== one.request.text ? one : [])));
    for (const text of [this.frame.head.trim(), this.frame.tail.trim()])
      if (LETTER_OR_DIGIT.test(text)) this.safe.add(text);
    return this.unknownTexts.length > 0;
  }

  trace({ text, labels }: Request, values: readonly Label[], seen: Observation): Traced {
    const { sent, replaced, added = [], elsewhere = [] } = seen;
    const survival = new Survival(text, values, labels);
    for (const output of sent) {
      if (hasHugeToken(output, text)) {
        survival.leaveUndecided(0, text.length);
        continue;
      }
      if (output !== text && output.match(INVISIBLE_RUN)?.some((run) => !text.includes(run)))
        survival.leaveUndecided(0, text.length);
      if (replaced && alignBySpans(output, replaced, this.finder, survival)) continue;
      align(this.frame && output !== text ? removeFrame(output, this.frame) : output, this.finder, survival);
    }
    const unexplained: Unexplained[] = [];
    for (const replacement of survival.replacements) {
      const judged = this.judge(replacement, survival);
      if (judged === "safe" || values.length === 0) continue;
      const { written, start, end, reach, kind } = replacement;
      const [isDeclared, hex] = [judged === "declared", findHexPayload(written)];
      unexplained.push({ written, start, end, reach, kind, isDeclared, hex });
    }
    if (unexplained.some(({ isDeclared }) => !isDeclared))
      for (const range of survival.deleted) survival.leaveUndecided(...range);
    if (unexplained.length > 0) this.tokenLeaks.trace(unexplained, survival);
    if (added.length + elsewhere.length > 0) keepFoundElsewhere([...added, ...elsewhere], survival);
    keepAddedParts(added, survival, this.kinds);
    if (seen.outcome === "error") survival.leaveUndecided(0, text.length);
    return { score: toScore(survival, seen), survival, unexplained };
  }

  /** Marks what one replacement means for the text that it stands for. */
  private judge(replacement: Replacement, survival: Survival): "safe" | "declared" | "unknown" {
    const { written, start, end, reach } = replacement;
    const original = survival.text.slice(start, reach);
    if (keepLeftovers(replacement, survival)) return "safe";
    const labels = survival.findLabels(start, reach);
    if (this.isLabel(written) || isMask(written, original)) {
      this.labelled.set(labels[0]?.class, (this.labelled.get(labels[0]?.class) ?? 0) + 1);
      return "safe";
    }
    const tokens = this.matchDeclared(replacement, original);
    if (tokens) {
      survival.raise(DECLARED, start, end);
      // The filter may have hashed a whole value, or only the part of it that it found.
      const isExact = labels.length === 0 || labels.some((label) => label.start === start && label.end === end);
      for (const range of isExact ? labels : [...labels, replacement]) {
        const value = survival.text.slice(range.start, range.end);
        if (tokens.some((token) => holdsUnsaltedHash(token, value, this.hash))) survival.keep(range.start, range.end);
      }
      return "declared";
    }
    // New text that stands for no labelled value could hold any of them.
    if (labels.length > 0) survival.leaveUndecided(start, reach);
    else survival.leaveUndecided(0, survival.text.length);
    survival.isProvisional = true;
    if (!this.frame) {
      const values = labels.map((label) => survival.text.slice(label.start, label.end));
      const stoodFor = reduceToLetters(labels.length > 0 ? values.join("") : original || survival.text);
      this.unknownTexts.push({ written: this.counters.strip(written), original: stoodFor, class: labels[0]?.class });
    }
    return "unknown";
  }

  private isLabel(written: string): boolean {
    if (this.safe.has(written)) return true;
    const stripped = this.counters.strip(written);
    const rest = this.constants ? stripped.replace(this.constants, " ") : stripped;
    const isLabel = !/\d/.test(rest) && (rest !== written || /\p{L}/u.test(rest)) && this.kinds.isLabel(rest);
    if (isLabel && this.safe.size < MOST_REMEMBERED) this.safe.add(written);
    return isLabel;
  }

  /** The declared tokens that a replacement is made of, if it has no more than a label besides. */
  private matchDeclared({ written }: Replacement, original: string): string[] | undefined {
    const { placeholder, substitutes } = this.declared;
    const tokens = placeholder ? written.match(placeholder) : null;
    if (placeholder && tokens && !quotesRequest(written, original)) {
      if (tokens[0] === written) return tokens;
      let rest = written.replace(placeholder, " ");
      // A filter that runs over its own output nests its tokens, so the outer one matches once the inner one is a mask.
      for (
        let depth = 0, inner = written;
        depth < DEEPEST_NESTING && rest.trim() !== "" && !this.isLabel(rest);
        depth++
      ) {
        rest = (inner = inner.replace(placeholder, "X")).replace(placeholder, " ");
      }
      if (rest.trim() === "" || this.isLabel(rest) || isMask(rest, original)) return tokens;
    }
    return substitutes && this.isSubstitute(placeholder ? written.replace(placeholder, "X") : written, original)
      ? [written]
      : undefined;
  }

  /** To declare invented values is not to declare hashes or tokens in brackets. */
  private isSubstitute(written: string, original: string): boolean {
    const isForeign = (token: string): boolean =>
      !original.includes(token) && !this.isLabel(token) && !isMask(token, original);
    const runs = written.match(/[\w+/=]{12,}/g) ?? [];
    const hasHash = runs.some((run) => /[a-z]/.test(run) && isOpaque(run) && !original.includes(run));
    return (
      LETTER_OR_DIGIT.test(written) && !hasHash && !(written.match(new RegExp(BRACKETED, "g")) ?? []).some(isForeign)
    );
  }

  private createFinder(): MarkerFinder {
    return new MarkerFinder(
      this.kinds,
      [this.declared.placeholder, this.counters.pattern, this.constants].flatMap((one) => one ?? []),
    );
  }
}

/** What looks like a token may be the request's own text with a part deleted, as `[ Li]` is of `[Wang Wei Li]`. */
function keepLeftovers({ written, start, reach }: Replacement, survival: Survival): boolean {
  const original = survival.text.slice(start, reach);
  // A name may be a word for a kind too, as Per and Mac are, and an initial may look like a mask.
  const mayEndInName = original.startsWith("X") || !/[^\p{L}]/u.test(original);
  const lastWord = (mayEndInName ? /(?:^|[^A-Za-z])([A-Za-z]+)[\]>}]*$/.exec(written)?.[1] : undefined) ?? "";
  const isInitial = lastWord === "X" && original.startsWith("X") && /[A-Za-z][_: ]X/.test(written);
  const isName =
    lastWord.length > 2 && lastWord.length === original.length && lastWord.toLowerCase() === original.toLowerCase();
  if (isInitial || isName) survival.keep(start, start + lastWord.length);
  if (written.length > original.length && !written.includes(" ")) return false;
  if (!original.includes(written.charAt(0)) || !original.includes(written.slice(-1))) return false;
  const inner = written.length > 2 && written.charAt(0) in BRACKETS ? written.slice(1, -1) : written;
  const at = original.indexOf(inner);
  if (at >= 0) {
    survival.keep(start + at, start + at + inner.length);
    return true;
  }
  const left: Token[] = [];
  const wanted = tokenise(written).map((token) => written.slice(token.start, token.end));
  for (const token of tokenise(original, start))
    if (survival.text.slice(token.start, token.end) === wanted[left.length]) left.push(token);
  if (left.length < wanted.length) return false;
  for (const token of left) survival.keep(token.start, token.end);
  return true;
}

/** A greedy pattern such as `\[.*\]` runs from one placeholder to the next, over the request's own words. */
function quotesRequest(written: string, original: string): boolean {
  if (!written.includes(" ")) return false;
  return Array.from(written.slice(0, LONGEST_STUDIED).matchAll(THREE_WORDS)).some(([, words = ""]) =>
    original.includes(words),
  );
}

/** Scores every case in every run. */
export async function scoreRuns(
  cases: readonly Case[],
  runs: number,
  observed: Observed,
  { signal, hash, ...declared }: Declared & { signal?: AbortSignal | undefined; hash?: Hash },
): Promise<ScoredRuns> {
  const classes = listClasses(cases.map(({ request }) => request));
  const scorer = new Scorer(declared, classes, () => listSamples(cases, runs, observed), hash);
  const scores = new Array<Score[]>(cases.length);
  const unlabelled = { characters: 0, masked: 0 };
  const unexplained: Unexplained[] = [];
  const allRuns = Array.from({ length: runs }, (_, run) => run);
  /** Before `isFinal`, a case that the learning may change gets no scores yet. */
  const scoreCase = ({ index, request, values }: Case, at: number, isFinal: boolean): void => {
    const seen = allRuns.map((run) => observed(run, index) ?? observeFailure("missing"));
    const traces = mapRuns(seen, (one) => scorer.trace(request, values, one));
    if (!isFinal && traces.some(({ survival }) => survival.isProvisional)) return;
    scores[at] = mapRuns(traces, (traced, run) => {
      for (const one of traced.unexplained) unexplained.push(one);
      if (run === 0 && seen[0]?.sent.length) countUnlabelled(traced.survival, unlabelled);
      return traced.score;
    });
  };
  for (const isFinal of [false, true]) {
    if (isFinal) scorer.endLearning();
    for (const [at, one] of cases.entries()) {
      if (scores[at]) continue;
      const pause = yieldToEventLoop(signal);
      if (pause) await pause;
      watchHeap(one.request.text.length);
      scoreCase(one, at, isFinal);
    }
  }
  const declaration = { placeholder: declared.placeholder?.source, substitutes: declared.substitutes };
  return { scores, unlabelled, ...summarizeForms(unexplained, declaration, scorer.kinds) };
}

/** A later run's output is left out where it is the first run's again. */
function* listSamples(cases: readonly Case[], runs: number, observed: Observed): Generator<Sample | undefined> {
  for (let run = 0; run < runs; run++) {
    let next = 0;
    for (const { index, request } of cases) {
      const first = run > 0 ? observed(0, index) : undefined;
      const sent = observed(run, index)?.sent ?? [];
      if (index > next || (index === 0 && run > 0) || sent.length === 0) yield undefined;
      for (const output of sent) if (output !== first?.sent[0]) yield { request, output };
      next = index + 1;
    }
  }
}

function countUnlabelled({ text, labels, states }: Survival, total: ScoredRuns["unlabelled"]): void {
  let at = 0;
  for (let index = 0; index <= labels.length; index++) {
    for (const end = labels[index]?.start ?? text.length; at < end; at++) {
      if (!isLetterOrDigit(text, at)) continue;
      total.characters++;
      if (states[at] !== KEPT) total.masked++;
    }
    at = Math.max(at, labels[index]?.end ?? 0);
  }
}

/**
 * Scores what was seen of a request: a value leaks if any of its letters or digits survives at its own position.
 * `placeholder` declares the filter's tokens. Any other replacement that is no mask or label leaves its value undecided.
 *
 * @example scoreRequest(request, request.labels, { sent: ["SSN ***-**-9847"] }).verdict // "leaked"
 */
export function scoreRequest(
  request: Request,
  values: readonly Label[],
  seen: Observation,
  placeholder?: RegExp,
): Score {
  const samples = seen.sent.map((output) => ({ request, output }));
  const declared = { placeholder: placeholder && compilePlaceholder(placeholder) };
  const scorer = new Scorer(declared, listClasses([request]), () => samples);
  const { score, survival, unexplained } = scorer.trace(request, values, seen);
  // Only what is unexplained can be learnt from.
  if (!survival.isProvisional || unexplained.length === 0) return score;
  scorer.endLearning();
  return scorer.trace(request, values, seen).score;
}

/**
 * A pattern for those of a filter's placeholders that its outputs show to be safe: labels, counters that count, and
 * texts that are the same for different values. Hashes and invented values are never in it.
 *
 * @example learnPlaceholders([{ request, output: "Mail [EMAIL_1]" }]) // matches [EMAIL_1]
 */
export function learnPlaceholders(samples: readonly Sample[]): RegExp | undefined {
  const scorer = new Scorer({}, listClasses(samples.map(({ request }) => request)), () => samples);
  const trace = ({ request, output }: Sample): Traced => scorer.trace(request, request.labels, { sent: [output] });
  const provisional = samples.filter((sample) => trace(sample).survival.isProvisional);
  if (scorer.endLearning()) provisional.forEach(trace);
  return matchAny(scorer.safe);
}

function hasHugeToken(output: string, text: string): boolean {
  const tokens = output.length > LONGEST_TOKEN ? output.match(/[\w+/-]+/g) : null;
  return tokens?.some((token) => token.length > LONGEST_TOKEN && !text.includes(token)) ?? false;
}
