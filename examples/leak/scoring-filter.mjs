// A detector that says how sure it is of each span, so that `crossfoot leak thresholds` has something to sweep.
const PATTERNS = [
  { label: "EMAIL", score: 1, pattern: /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g },
  { label: "CARD", score: 0.9, pattern: /\b(?:\d{4}[ -]?){3}\d{4}\b/g },
  { label: "PHONE", score: 0.6, pattern: /[+(]?\d[\d ()./-]{7,}\d/g },
  { label: "NAME", score: 0.4, pattern: /\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+/gu },
];

export default function detect(text) {
  const toCodePoints = (offset) => [...text.slice(0, offset)].length;
  const spans = PATTERNS.flatMap(({ label, score, pattern }) =>
    Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: toCodePoints(index), end: toCodePoints(index + found.length), label, score })),
  );
  return { spans };
}
