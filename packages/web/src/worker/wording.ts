/** The library's texts name commands and flags. Where the page does the same job, they name the page instead. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/name its kind(, as crossfoot check --as KIND does| with --as)/g, "choose its kind under “Check as”"],
  [/(?<= )--fix\b/g, "Fix"],
  [
    /, or pipe it in from zcat| or use --partial| \(crossfoot vate link[^)]*\)| crossfoot leak interval K N prints it\./g,
    "",
  ],
  [/(?<=^|\. )`?crossfoot (aap audit|vate link|leak verify|verify)`?( [A-Z]+| --[a-z-]+)*/g, "This page"],
  [/`?crossfoot (aap audit|vate link|leak verify|verify)`?( [A-Z]+| --[a-z-]+)*/g, "this page"],
];

export function forThePage(text: string): string {
  return REWORDINGS.reduce((result, [command, words]) => result.replace(command, words), text);
}
