import { show } from "@crossfoot/core";
import { BadRow, type Draft, type DraftSpan } from "./draft.js";

const TAG = /^(?:O|([BIESLUM])[-_](.+))$/;

export function isTag(word: string | undefined): boolean {
  return word !== undefined && TAG.test(word);
}

/** Joins tokens with spaces. Reads IOB1, IOB2, BIOES and BILOU alike: an I- that continues nothing starts a label. */
export function draftOfTokens(
  tokens: readonly string[],
  tags: readonly unknown[],
  pointerOf: (index: number) => string,
): Draft {
  const spans: DraftSpan[] = [];
  let open: DraftSpan | undefined;
  let start = 0;
  for (const [index, token] of tokens.entries()) {
    const tag = tags[index];
    const match = typeof tag === "string" ? TAG.exec(tag) : null;
    if (!match) {
      const advice = typeof tag === "number" ? "; replace the numbers by the tags' names" : "";
      const found = tag === undefined ? "this token has no tag" : `${show(tag)} is not a tag`;
      throw new BadRow(pointerOf(index), `${found}, such as O, B-PERSON or I-PERSON${advice}`);
    }
    const [, position = "O", name] = match;
    const end = start + Array.from(token).length;
    if (name === undefined) open = undefined;
    else if (open?.class === name && "IMEL".includes(position)) open.end = end;
    else spans.push((open = { class: name, start, end, pointer: pointerOf(index) }));
    if ("ESLU".includes(position)) open = undefined;
    start = end + 1;
  }
  return { text: tokens.join(" "), spans };
}
