import { fold } from "../../test-set/text.js";

/** Consonants that stand in for each other when a name goes from one script to another. The others often vanish. */
const SOUNDS = {
  b: "bfpбпфβπφبپفבפףपफबभはひふへほᄇᄈᄑᆸ",
  k: "cgjkqsxzгґжзксцчшщγζκξσχψجچزژسشصغقكکگגזכךסצץקשकखगघचछजझशषसかきくけこさしすせそちつᄀᄁᄏᄉᄊᄌᄍᄎᆨ",
  t: "dtдтδθτتثدذضطظדטתटठडढतथदधたてとᄃᄄᄐᆺ",
  l: "lrлрλρرلלרरलらりるれろᄅᆯ",
  n: "mnмнμνمنמםנןणनमなにぬねのまみむめもんᄂᄆᆫᆷᆼ",
};
const SOUND_OF = new Map(
  Object.entries(SOUNDS).flatMap(([sound, letters]) => Array.from(letters, (letter) => [letter, sound])),
);
const SCRIPTS = ["Latn", "Cyrl", "Grek", "Arab", "Hebr", "Deva", "Hang"].map((name) => String.raw`\p{sc=${name}}`);
const KANA = String.raw`\p{sc=Hira}\p{sc=Kana}`;
const READABLE = [...SCRIPTS, KANA].map((script) => new RegExp(`[${script}]`, "u"));
/** Such as Chinese characters, whose sound only a dictionary knows. */
const UNREADABLE = new RegExp(String.raw`[^\P{L}\p{Lm}${SCRIPTS.join("")}${KANA}]`, "u");
const NAME = /^[\p{L}\p{M} ,・·'-]{2,}$/u;
const KATAKANA_TO_HIRAGANA = 0x60;
const SHORTEST_TELLING = 3;

/** Whether `written` sounds like `original` in another script, as Энн Ли is Ann Lee. */
export function soundsLike(written: string, original: string): boolean {
  const [to, from] = [scriptsOf(written), scriptsOf(original)];
  if (to.length === 0 || from.length === 0 || to.every((script) => from.includes(script))) return false;
  const [heard, said] = [soundsOf(written), soundsOf(original)];
  // Japanese and Korean leave out the r of Hart.
  const withoutL = (sounds: string): string => sounds.replaceAll("l", "");
  if (heard === said || (withoutL(said).length > 1 && withoutL(heard) === withoutL(said))) return heard !== "";
  const words = new Set(original.split(" ").map(soundsOf));
  return written
    .split(" ")
    .map(soundsOf)
    .some((word) => word.length >= SHORTEST_TELLING && words.has(word));
}

/** Whether `written` is a name, and either it or `original` is in a script whose sounds are not known here. */
export function isNameOfUnknownSound(written: string, original: string): boolean {
  return NAME.test(written) && NAME.test(original) && UNREADABLE.test(written) !== UNREADABLE.test(original);
}

function scriptsOf(text: string): RegExp[] {
  return [...READABLE, UNREADABLE].filter((script) => script.test(text));
}

function soundsOf(text: string): string {
  // Folding makes ha of ba and pa.
  const letters = fold(text.normalize("NFC").replace(/[はひへほハヒヘホ]/g, ""))
    .normalize("NFD")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_TO_HIRAGANA))
    .replace(/kh|t(?=s|ch)|d(?=zh)|д(?=ж)|(?<=[nн])[gг]/g, "");
  return Array.from(letters, (letter) => SOUND_OF.get(letter) ?? "")
    .join("")
    .replace(/(.)\1+/g, "$1");
}
