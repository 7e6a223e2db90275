import { readRfc3339, type TimeReader } from "../check/time.js";
import { VOCABULARY, type Vocabulary } from "../check/vocabulary.js";

/** What the gates take from their surroundings. The runner swaps in the corpus's registry and looser timestamps. */
export interface Dialect {
  vocabulary: Vocabulary;
  readTime: TimeReader;
}

export const STANDARD_DIALECT: Dialect = { vocabulary: VOCABULARY, readTime: readRfc3339 };
