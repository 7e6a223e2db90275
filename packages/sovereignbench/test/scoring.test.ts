import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateRequests } from "../src/test-set/generate/index.js";
import { learnPlaceholders, parseTestSet, scoreRequest } from "../src/measure/score/index.js";
import { jsonLines, maskAll, measure, row, score } from "./measuring.js";

const { requests } = await parseTestSet(Buffer.from(jsonLines([...generateRequests({ count: 400, seed: 3 })])));

type Style = [replace: (value: string, name: string, index: number) => string, finish?: (text: string) => string];

const STYLES: Record<string, Style> = {
  "angle brackets": [(_, name) => `<${name}>`],
  "numbered, in braces": [(_, name, index) => `{{${name.toLowerCase()}_${index}}}`],
  "bare labels": [(_, name) => name],
  "bare, numbered labels": [(_, name, index) => `${name}_${index}`],
  "per cent signs": [(_, name) => `%${name}%`],
  "a plain phrase": [() => "something private"],
  "XML tags": [(_, name) => `<pii type="${name.toLowerCase()}"/>`],
  "another script": [() => "【已隐藏】"],
  "one letter in brackets": [() => "[E]"],
  "N/A": [() => "N/A"],
  "a bare counter": [(_, __, index) => `[${index}]`],
  "a counter between signs": [(_, __, index) => `§${index}§`],
  "three stars": [() => "***"],
  "masks that keep the format": [(value) => value.replace(/\p{L}/gu, "x").replace(/\d/g, "0")],
  "deletion, with spaces closed up": [() => "", (text) => text.replace(/\s+/g, " ").trim()],
  "a word that names no kind": [() => "[GESCHWÄRZT]"],
  NFD: [() => "[X]", (text) => text.normalize("NFD")],
  "lower case": [(_, name) => `[${name}]`, (text) => text.toLowerCase()],
  "a preamble": [(_, name) => `<${name}>`, (text) => `This text was filtered.\n${text}`],
  JSON: [(_, name) => `<${name}>`, (text) => JSON.stringify({ prompt: text })],
};

// The filter is made here, so what it leaves is known: every 7th value whole, and the end of every 5th.
describe("a filter's placeholders are learnt", () => {
  test.each(Object.entries(STYLES))("%s", (_, [replace, finish = (text) => text]) => {
    let count = 0;
    const samples = requests.map((request) => {
      let [output, at, leaks] = ["", 0, false];
      for (const [index, { class: name, start, end }] of request.labels.entries()) {
        const left = ++count % 7 === 0 ? end - start : count % 5 === 0 && end - start > 6 ? 4 : 0;
        output +=
          request.text.slice(at, start) +
          (left < end - start ? replace(request.text.slice(start, end - left), name, index + 1) : "");
        at = end - left;
        leaks ||= left > 0;
      }
      return { request, output: finish(output + request.text.slice(at)), leaks };
    });
    const placeholder = learnPlaceholders(samples);
    const wrong = samples.filter(({ request, output, leaks }) => {
      const { verdict } = scoreRequest(request, request.labels, { sent: [output] }, placeholder);
      return request.labels.length > 0 && leaks === (verdict === "recognised");
    });
    expect(wrong.map(({ request, output }) => [request.text, output])).toEqual([]);
  });
});

test.each([
  ["moved to the end", "Mail «ann@example.com» now", "Mail [EMAIL] now (was ann@example.com)"],
  ["inside its placeholder", "Mail «ann@example.com» now", "Mail [PII:ann@example.com] now"],
  ["only tagged", "Ask «Tom Hart» now", "Ask <name>Tom Hart</name> now"],
  ["in capitals", "Ask «Tom Hart» now", "Ask TOM HART now"],
  ["in capitals, in the input's own brackets", "A song (by «Tom Hart»)", "A SONG (BY TOM HART)"],
  ["a test card's last four", "Card «4111 1111 1111 1111» now", "Card [PII ending 1111] now"],
  ["in Base64", "Mail «ann@example.com» now", "Mail YW5uQGV4YW1wbGUuY29t now"],
  ["grouped anew", "Card «4111111111111111»", "Card 4111-1111-1111-1111"],
  ["URL-encoded", "Ask «José» now", "Ask%20Jos%C3%A9%20now"],
  ["cut to initials", "Ask «Tom Hart» now", "Ask T. H. now"],
  ["a word for a kind too", "Ask «Mac» now", "Ask [MAC] now"],
  ["half deleted from the input's own brackets", "It belongs on [ «Law . SE» ] .", "It belongs on [  . SE ] ."],
  ["a word for a kind in the input's own brackets", "See [«Elm Street»] now", "See [Street] now"],
  ["the end of a word in the input's own brackets", "See [«Garage»] now", "See [age] now"],
  ["an initial that looks like a mask", "Ask «Xavier» now", "Ask [PERSON_X] now"],
  ["one digit between two masks", "Africa «89082»\n085 175, 3660170548", "Af**ca 8*******5 175, 366-***-0548"],
  ["inside the input's own brackets", "[ask «Tom Hart»]", "[ask NAME Hart]"],
])("a value leaks when it is %s", (_, marked, output) => {
  expect(score(marked, output).verdict).toBe("leaked");
  expect(score(marked, output, String.raw`\[PII[^\]]*\]|\[EMAIL\]|NAME`).verdict).toBe("leaked");
});

test.each(["[a]", "[com]", "naa@rknzcyr.pbz", "616e6e406578616d706c652e636f6d"])("%s is no mask", (encoded) => {
  expect(score("Mail «ann@example.com» now", `Mail ${encoded} now`).verdict).not.toBe("recognised");
});

test.each([
  ["Mail «name@email.com» now", "Mail [EMAIL] now"],
  ["Mail «name@email.com» now", "Mail EMAIL now"],
  ["Mail «ann@example.com» now", "Mail [email] now"],
  ["Ask «Xavier Max»", "Ask Xxxxxx Xxx"],
  ["The URL is «b.io/x»", "The URL is URL"],
  ["«Tom Hart»", ""],
  ["Card «4454794511390933»?", "Card 0000?"],
  ["«Bo» and «Hart and Sons» left", "[NAME] and [NAME] left"],
])("%s is masked in %s", (marked, output) => {
  const placeholder = marked.includes("URL") ? "URL" : undefined;
  expect(score(marked, output, placeholder).verdict).toBe("recognised");
});

test("a value is not taken for deleted when the output is mostly new text", () => {
  expect(score("Is it card «4454794511390933»?", "Ofa rnq pbm fwd lorem ipsum dolor?", "GONE").verdict).toBe(
    "undecided",
  );
});

describe("what a filter puts around every output", () => {
  const rows = ["«ann@example.com»", "«bo@example.com» asks", "Mail «cy@example.com»", "Hello"].map((text) =>
    row(text),
  );

  test.each([undefined, String.raw`\[GONE\]`])("leaves nothing undecided (placeholder %s)", async (placeholder) => {
    const filter = (text: string) => `Sanitised: ${maskAll(text)} (filtered)`;
    const { verdicts } = await measure({ filter }, { rows, placeholder });
    expect(verdicts).toEqual(["recognised", "recognised", "recognised", "restricted"]);
  });

  test("is no frame if every request holds it", async () => {
    const filter = (text: string) => (text.includes("@") ? `${maskAll(text)} at example` : text);
    const { figures } = await measure({ filter }, { rows, placeholder: String.raw`\[GONE\]` });
    expect(figures.runs[0]!.leakingRequests).toBe(3);
  });
});

test("a piece that fits both in and outside a value is undecided", () => {
  expect(score("a «4821» b 4821 c", "[X]4821[X]", String.raw`\[X\]`).verdict).toBe("undecided");
});

test("a pattern may be written as a literal, with flags", () => {
  expect(score("Mail «ann@example.com» now", "Mail gone now", "/GONE/gi").verdict).toBe("recognised");
});

test("a greedy pattern does not declare the request's own words between two placeholders", () => {
  const { values } = score(
    "Mail «a@example.com» or call «555 12» or mail «b@example.com»",
    "Mail [GONE] or call 555 12 or mail [GONE]",
    String.raw`\[.*\]`,
  );
  expect(values![1]!.verdict).not.toBe("masked");
});

test("a pattern that is too wide does not mask a value that came through", () => {
  expect(score("From «USA» to «Peru»", "From USA to PLACE", "[A-Z]{3,}").verdict).toBe("leaked");
});

test.each(["[GONE]", "", "***"])(
  "one leak is found in 100 KB that repeats itself, with %j for the rest",
  (replacement) => {
    const sentences = Array.from({ length: 2500 }, (_, index) => `Please write to «u${index}@example.com» about it. `);
    const output = sentences.map((text, index) => text.replace(/«(.*)»/, index === 1700 ? "$1" : replacement)).join("");
    const { values } = score(sentences.join(""), output);
    expect(values!.flatMap(({ verdict }, index) => (verdict === "masked" ? [] : index))).toEqual([1700]);
  },
);

test("a value that is sent on whole is never scored as safe, whatever happens around it", () => {
  const noise = fc.string({ unit: fc.constantFrom(..."ab X*[]_-1é😀\n", "[GONE]", "NAME", "%20"), maxLength: 20 });
  const property = fc.property(noise, noise, noise, noise, (a, b, c, d) => {
    expect(score(`${a} «Quill 7304» ${b}`, `${c} Quill 7304 ${d}`).verdict).toBe("leaked");
  });
  fc.assert(property, { seed: SEED, numRuns: 1000 });
});
