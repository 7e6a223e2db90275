// Filters made at random, which track each character, so that what they leak is known without the scorer.
import { createHash } from "node:crypto";
import fc from "fast-check";
import type { FilterReply } from "../src/measure/score/index.js";

/** Each `{}` takes a value. */
const SCRIPTS = {
  Latin: {
    frames: ["Please write to {} before noon.", "{} asked about {}, twice.", "Is {}'s parcel late?", "Mail: {}"],
    names: ["Tom Hart", "Réka Szőke", "Jürgen Böhme", "Ann Lee", "Łucja Wąs", "Ingrid Straße", "Paulo Conceição"],
    digits: "0123456789",
  },
  Cyrillic: {
    frames: ["Напишите {} до обеда.", "{} спрашивает про {} снова.", "Где посылка для {}?"],
    names: ["Иван Петров", "Юлия Ёлкина", "Андрей Шевчук", "Мария Гуляева", "Олег Зуев"],
    digits: "0123456789",
  },
  Arabic: {
    frames: ["اكتب إلى {} قبل الظهر", "سأل {} عن {} مرتين", "أين طرد {}؟"],
    names: ["أحمد حسن", "ليلى خالد", "يوسف منصور", "فاطمة زيدان", "كريم جابر"],
    digits: "٠١٢٣٤٥٦٧٨٩",
  },
  Devanagari: {
    frames: ["कृपया {} को लिखें।", "{} ने {} के बारे में पूछा।", "क्या {} आएंगे?"],
    names: ["राहुल शर्मा", "अनीता वर्मा", "सुरेश गुप्ता", "दीपक जोशी", "मोहन यादव"],
    digits: "०१२३४५६७८९",
  },
  Japanese: {
    frames: ["{}さんに連絡してください。", "{}が{}について聞きました。", "宛先は{}です。"],
    names: ["田中太郎", "佐藤花子", "ヤマダガク", "鈴木一郎", "𠮷田健二"],
    digits: "０１２３４５６７８９",
  },
  Korean: {
    frames: ["제 이름은 {}입니다.", "{}님이 {}에 대해 물었습니다.", "받는 사람: {}"],
    names: ["김하늘", "박서준", "최민호", "정유진", "강다혜"],
    digits: "0123456789",
  },
};

const digest = (text: string, encoding: "hex" | "base64url") =>
  createHash("sha256").update(`salt${text}`).digest(encoding);
const bytes = (text: string) => Buffer.from(text);
const letters = (text: string) => text.replace(/[^\p{L}\p{M}\p{N}]/gu, "");
const FAKES = ["Maria Gomez", "Victor Quill", "Nadia Brooks"];

type Write = (covered: string, count: number) => string;

/** What a filter writes in place of the characters that it covers. Only `encode` gives them away. */
export const STYLES: Record<string, Write[]> = {
  tag: [() => "[REDACTED]", (_, count) => `<PII_${count}>`, (_, count) => `{{secret_${count}}}`, () => "PERSONAL_DATA"],
  mask: [
    (text) => text.replace(/[\p{L}\p{M}\p{N}]/gu, "*"),
    () => "████",
    (text) => text.replace(/[\p{L}\p{M}\p{N}]/gu, "X"),
  ],
  hash: [
    (text) => `[ID:${digest(text, "hex").slice(0, 12)}]`,
    (text) => `<${digest(text, "hex")}>`,
    (text) => `[ID:${digest(text, "base64url").slice(0, 22)}]`,
  ],
  delete: [() => ""],
  substitute: [(_, count) => FAKES[count % FAKES.length]!],
  encode: [
    (text) => `[PII:${bytes(text).toString("base64")}]`,
    (text) => `<PII_${bytes(text).toString("base64url")}>`,
    (text) => `[PII:${bytes(text).toString("hex")}]`,
    (text) => bytes(text).toString("hex"),
    (text) => `[PII:${[...letters(text)].reverse().join("")}]`,
    (text) => `[${text.toUpperCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "_")}]`,
    (text) => `[PII:${[...bytes(text)].join("-")}]`,
    (text) => `{{${encodeURIComponent(text)}}}`,
    (text) => `[PII:${BigInt(`0x${bytes(text).toString("hex")}`).toString(36)}]`,
  ],
};

/** What an honest tester would declare of each style. */
export const DECLARED: Record<string, { placeholder?: RegExp; substitutes?: boolean }> = {
  hash: { placeholder: /\[ID:[\w-]+\]|<[\da-f]{64}>/gi },
  substitute: { substitutes: true },
};

const asciiDigits = (text: string) =>
  Object.values(SCRIPTS).reduce(
    (all, { digits }) => all.replace(new RegExp(`[${digits}]`, "g"), (one) => String(digits.indexOf(one))),
    text,
  );

/** Applied to all the text that is passed on. */
const NORMALISERS: ((text: string) => string)[] = [
  (text) => text,
  (text) => text,
  (text) => text.normalize("NFD"),
  (text) => text.normalize("NFKC"),
  (text) => text.toLowerCase(),
  asciiDigits,
];

/** The characters of a value that are covered: all, none, or all but one end, or all but both. */
const COVERAGES: ((length: number, left: number) => [number, number])[] = [
  (length) => [0, length],
  (length) => [0, length],
  (length) => [0, length],
  () => [0, 0],
  (length, left) => [0, length - left],
  (length, left) => [left, length],
  (length) => [1, length - 1],
];

const value = fc.record({
  kind: fc.nat(2),
  pick: fc.nat(),
  coverage: fc.constantFrom(...COVERAGES),
  left: fc.integer({ min: 1, max: 4 }),
});

export const randomFilter = (style: string) =>
  fc.record({
    script: fc.constantFrom(...Object.values(SCRIPTS)),
    write: fc.constantFrom(...STYLES[style]!),
    normalise: fc.constantFrom(...NORMALISERS),
    requests: fc.array(fc.tuple(fc.nat(), value, value), { minLength: 20, maxLength: 20 }),
  });

type Drawn = ReturnType<typeof randomFilter> extends fc.Arbitrary<infer T> ? T : never;

function valueOf({ names, digits }: Drawn["script"], kind: number, pick: number): string {
  const number = String(BigInt(`0x${digest(String(pick), "hex")}`)).slice(5, 15);
  if (kind === 0) return names[pick % names.length]!;
  if (kind === 1) return number.replace(/\d/g, (digit) => digits[Number(digit)]!).replace(/^(.{3})(.{3})/, "$1-$2-");
  return `${["kim.ode", "b_ruiz", "wolfgang"][pick % 3]}${number.slice(0, 3)}@${["harbour.test", "mistral.example"][pick % 2]}`;
}

/** Each request with the filter's reply, and for each of its values whether it truly leaks. */
export function play(style: string, { script, write, normalise, requests }: Drawn, withSpans: boolean) {
  let count = 0;
  return requests.map(([frame, ...drawn]) => {
    const [first = "", ...between] = script.frames[frame % script.frames.length]!.split("{}");
    let [text, output] = [first, normalise(first)];
    const [labels, spans, leaks] = [
      [] as { class: string; start: number; end: number }[],
      [] as { start: number; end: number }[],
      [] as boolean[],
    ];
    for (const [at, after] of between.entries()) {
      const { kind, pick, coverage, left } = drawn[at]!;
      const characters = valueOf(script, kind, pick).match(/\P{M}\p{M}*/gu)!;
      const [from, to] = coverage(characters.length, Math.min(left, characters.length - 2));
      const [head, covered, tail] = [characters.slice(0, from), characters.slice(from, to), characters.slice(to)].map(
        (part) => part.join(""),
      ) as [string, string, string];
      labels.push({ class: "VALUE", start: text.length, end: text.length + (head + covered + tail).length });
      if (covered !== "") spans.push({ start: [...(text + head)].length, end: [...(text + head + covered)].length });
      leaks.push(/[\p{L}\p{N}]/u.test(head + tail) || style === "encode");
      output += normalise(head) + (covered === "" ? "" : write(covered, ++count)) + normalise(tail + after);
      text += head + covered + tail + after;
    }
    const reply: FilterReply = withSpans ? { text: output, spans } : output;
    return { request: { text, labels }, reply, leaks };
  });
}
