/** The library names a flag where the page has a control. */
const CONTROLS: readonly (readonly [RegExp, string])[] = [
  [/name its kind(, as crossfoot check --as KIND does| with --as)/g, "choose its kind under “Check as”"],
  [/(?<= )--fix\b/g, "Fix"],
  [/, or pipe it in from zcat/g, ""],
];

export function forThePage(text: string): string {
  return CONTROLS.reduce((result, [flag, control]) => result.replace(flag, control), text);
}
