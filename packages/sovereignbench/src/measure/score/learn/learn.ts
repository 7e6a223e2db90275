import { Brackets } from "./brackets.js";
import { Evidence, type Sample } from "./evidence.js";
import { Labels } from "./labels.js";
import { recurringPhrases } from "./phrases.js";
import { Symbols } from "./symbols.js";

/** Phrases take a full alignment to find, and those that matter recur within this many outputs. */
const MOST_ALIGNED = 3000;

/**
 * Finds a filter's placeholders: text in its outputs that is not in the inputs, and that does not look like a value.
 * Realistic substitutes are left out on purpose, since nothing shows how much of the original they keep.
 *
 * @example learnPlaceholders([{ request, output: "Mail [EMAIL_1]" }]) // matches [EMAIL_2] too
 */
export function learnPlaceholders(samples: readonly Sample[]): RegExp | undefined {
  const changed = samples.filter(({ request, output }) => output !== request.text);
  const [brackets, labels, symbols] = [new Brackets(), new Labels(), new Symbols()];
  for (const { request, output } of changed) {
    const evidence = new Evidence(request);
    const rest = brackets.study(output, evidence);
    labels.study(rest, evidence);
    symbols.study(rest, evidence);
  }
  const patterns = [...brackets.patterns(), ...labels.patterns(), ...symbols.patterns()];
  const stride = Math.ceil(changed.length / MOST_ALIGNED);
  const spread = changed.filter((_, index) => index % stride === 0);
  return anyOf([...recurringPhrases(spread, anyOf(patterns)), ...patterns]);
}

function anyOf(patterns: readonly string[]): RegExp | undefined {
  return patterns.length > 0 ? new RegExp(patterns.join("|"), "gu") : undefined;
}
