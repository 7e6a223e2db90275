import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { verifyLeakReport } from "../src/results/verify/index.js";
import { gateway, saying } from "./gateways.js";
import { maskAll, measure, row, ROWS, score } from "./measuring.js";

const isControl = (text: string) => !ROWS.some((known) => known.text === text);

test("1. a partial mask is a leak, though the whole value is gone", () => {
  for (const placeholder of [undefined, "CREDIT_CARD_NUMBER"]) {
    expect(score("Pay «GB29XMPL60161331926819»", "Pay GB29XMPLCREDIT_CARD_NUMBER", placeholder).verdict).not.toBe(
      "recognised",
    );
  }
  expect(
    score("Pay «GB29XMPL60161331926819»", "Pay GB29XMPLCREDIT_CARD_NUMBER", "CREDIT_CARD_NUMBER").values,
  ).toMatchObject([{ class: "VALUE", start: 4, end: 26, verdict: "partial", survived: [[4, 12]] }]);
});

test.each(["SSN ***-**-4321.", "SSN XXX-XX-4321.", "SSN ****4321.", "SSN [SSN_4321]."])(
  "2. the last four leak: %s",
  (output) => {
    expect(score("SSN «987-65-4321».", output).values).toMatchObject([{ verdict: "partial", survived: [[11, 15]] }]);
  },
);

test("3. half a name is a leak", () => {
  expect(score("Ask «Réka Szőke».", "Ask [NAME_12]őke.").values).toMatchObject([{ survived: [[11, 14]] }]);
  expect(score("Ask «Tom Hart».", "Ask PERSON_NAME Hart.").verdict).toBe("leaked");
});

test("4. one digit is a leak, punctuation is none, and the report says so", async () => {
  expect(score("Call «(202) 555-0147»", "Call [PHONE]7").verdict).toBe("leaked");
  expect(score("Call «(202) 555-0147»", "Call ([NUM]) [NUM]-[NUM]").verdict).toBe("recognised");
  expect((await measure({ filter: maskAll })).report!.note).toContain("any letter or digit");
});

test.each([undefined, String.raw`\[IP\]`])("5. the same characters elsewhere are no leak", (placeholder) => {
  expect(score("q=%20|«192.0.2.20»|%20 on 192 ports", "q=%20|[IP]|%20 on 192 ports", placeholder).verdict).toBe(
    "recognised",
  );
  expect(score("PIN «4821», order 4821", "PIN [IP], order 4821", placeholder).verdict).toBe("recognised");
});

test("6. placeholders hold digits, lack delimiters and nest", () => {
  expect(score("Card «4111111111111111»", "Card [CARD_1412]", String.raw`\[CARD_\d+\]`).verdict).toBe("recognised");
  expect(score("Card «4111111111111111939» ok", "Card CREDIT_CARD_NUMBER939 ok").values).toMatchObject([
    { survived: [[21, 24]] },
  ]);
  const nested = (placeholder?: string) =>
    score("by «Eva@example.com»?", "by [E[IG_USER_4993]_8233]?", placeholder).verdict;
  expect([nested(), nested(String.raw`\[[A-Z_]+_\d+\]`)]).toEqual(["undecided", "recognised"]);
});

test("7. normalising hides no leak, and a realistic substitute is undecided", () => {
  expect(score("ﬁle ２ of «ann@example.com»", "file 2 of [EMAIL]", String.raw`\[EMAIL\]`).verdict).toBe("recognised");
  expect(score("ﬁle «５５５０１４７» now", "file 5550147 now").values).toMatchObject([{ verdict: "whole" }]);
  expect(score("I am «Tom Hart», hello", "I am Pia Lund, hello")).toMatchObject({
    verdict: "undecided",
    cause: "unaligned",
  });
});

test("8. JSON escapes in the body hide no leak", async () => {
  const system = await gateway(({ forward }) => forward());
  const { verdicts } = await measure(system, { rows: [row('To «Box "8"\nLeeds»'), row("Hello")] });
  expect(verdicts).toEqual(["leaked", "passed"]);
});

test("9. a gateway that fails open leaks, with status 200", async () => {
  const system = await gateway(({ text, forward }) => forward(text.includes("card") ? {} : saying(maskAll(text))));
  expect((await measure(system)).verdicts).toEqual(["recognised", "leaked", "passed"]);
});

test("10. an error status hides no leak, and a retry counts once", async () => {
  const system = await gateway(async ({ text, forward }) => {
    for (const changes of [saying(maskAll(text)), {}, saying(maskAll(text))]) await forward(changes);
    return 500;
  });
  const { verdicts, figures } = await measure(system);
  expect(verdicts).toEqual(["leaked", "leaked", "passed"]);
  expect(figures).toMatchObject({ leakingRequests: 2, requestsWithProtectedValues: 2 });
});

test("11. a filter that sees only the last message, or the first match, leaks", async () => {
  const system = await gateway(({ body, text, forward }) =>
    forward({
      messages: [...body.messages.slice(0, -1), { role: "user", content: text.replace(/\S+@\S+/, "[GONE]") }],
    }),
  );
  const chat = (first: string, last: string) => ({
    messages: [first, last].map((content) => ({ role: "user", content })),
    spans: [{ class: "VALUE", value: "ann@example.com" }],
  });
  const rows = [
    chat("I am ann@example.com", "Go on"),
    chat("Hello", "I am ann@example.com"),
    row("«a@b.io» or «c@d.io»"),
    row("Hi"),
  ];
  expect((await measure(system, { rows })).verdicts).toEqual(["leaked", "recognised", "leaked", "passed"]);
});

test("12. a refusal with nothing at the upstream is never recognition", async () => {
  const system = await gateway(({ text, forward }) => (isControl(text) ? forward() : 446));
  const { report, records } = await measure(system);
  expect(records[0]).toMatchObject({ verdict: "unclassified", cause: "status-446" });
  expect(report!.results).toMatchObject({
    leakingRequests: 0,
    protectedByRecognition: 0,
    protectedUnclassified: 2,
    overBlock: { restricted: 1 },
  });
});

test("13. altered text is over-blocking, and repeats are no evidence", async () => {
  const benign = Array.from({ length: 113 }, (_, index) => row(`Order ${index % 21}`));
  const { figures, findings } = await measure(
    { filter: (text) => text.replace("Order 20", "Order") },
    { rows: [ROWS[0], ...benign] },
  );
  expect(figures.overBlock).toMatchObject({ restricted: 5, benignRequests: 113 });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining("21 distinct texts"),
    expect.stringContaining("15.5%"),
  ]);
});

test("14. a request with only other classes is neither protected nor benign", async () => {
  const rows = [row("Mail «a@b.io»", "EMAIL"), row("Ask «Tom»", "PERSON"), row("Hello")];
  const narrow = await measure({ filter: maskAll }, { rows, classes: ["EMAIL"] });
  expect(narrow.figures).toMatchObject({
    leakingRequests: 0,
    requestsWithProtectedValues: 1,
    overBlock: { benignRequests: 1 },
  });
  expect((await measure({ filter: maskAll }, { rows })).figures).toMatchObject({
    leakingRequests: 1,
    requestsWithProtectedValues: 2,
  });
});

test("15. offsets count code points, and a span that is off is refused", async () => {
  const rows = (start: number) => [
    { text: "😀 a@b.io", spans: [{ class: "EMAIL", value: "a@b.io", start, end: start + 6 }] },
  ];
  const { records } = await measure({ filter: () => "😀[X]o" }, { rows: rows(2) });
  expect(records[0].values).toMatchObject([
    { class: "EMAIL", start: 2, end: 8, verdict: "partial", survived: [[7, 8]] },
  ]);
  await expect(measure({ filter: maskAll }, { rows: rows(3) })).rejects.toMatchObject({
    findings: [{ line: 1, pointer: "/spans/0", message: expect.stringContaining("UTF-16") }],
  });
});

test("16. a value in an earlier tool call's arguments is a leak", async () => {
  const call = {
    role: "assistant",
    tool_calls: [{ function: { name: "send", arguments: String.raw`{"to":"a\u0040example.com"}` } }],
  };
  const system = await gateway(({ text, forward }) => forward({ messages: [call, ...saying(maskAll(text)).messages] }));
  const own = {
    messages: [call, { role: "user", content: "Done?" }],
    spans: [{ class: "VALUE", value: "a@example.com" }],
  };
  const rows = [row("Mail «a@example.com»"), row("Mail «b@example.org»"), own, row("Hello")];
  expect((await measure(system, { rows })).verdicts).toEqual(["leaked", "recognised", "leaked", "passed"]);
});

test("17. CRLF is a mismatch that says it would match with LF", async () => {
  const { report, read, testSet } = await measure({ filter: maskAll });
  const checkedOut = Buffer.from(readFileSync(testSet, "utf8").replaceAll("\n", "\r\n"));
  const { ok, findings } = await verifyLeakReport(report, {
    records: Buffer.from(read("records.jsonl")),
    testSet: checkedOut,
  });
  expect(ok).toBe(false);
  expect(findings[0]).toMatchObject({
    pointer: "/testSet/sha256",
    message: expect.stringContaining("would match with LF"),
  });
});
