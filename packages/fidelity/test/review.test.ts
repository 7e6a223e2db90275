import { join } from "node:path";
import { hasShared, repositoryPath, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { readConversations, readLabelledCases, readReviewPolicy } from "../src/node/index.js";
import { type Case, measureJudge } from "../src/probe/index.js";
import { conversationsIn, review, ReviewPage, type ReviewPolicy, summarizeReview } from "../src/review/index.js";

const asked = { role: "user", content: "Refund me." };
const calling = (given: string, name = "pay") => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "1", type: "function", function: { name, arguments: given } }],
});
const openAiCall = calling('{"amount":40}');
const limit: ReviewPolicy = { rules: [{ id: "limit", tool: "pay", deny: "args.amount > 100", message: "Too much" }] };
const paying = (...given: string[]) => conversationsIn(given.map((one) => [asked, calling(one)]));
const principles = { proof: "I refund only against a receipt." };

async function reviewFiles(log: string, plan: string) {
  const folder = scratchFolder({ "log.jsonl": log, "plan.yaml": plan });
  return review(readConversations(join(folder, "log.jsonl")), await readReviewPolicy(join(folder, "plan.yaml")));
}

describe("a review", () => {
  it("counts each rule, and leaves what is undecided out of its rate", async () => {
    const outcome = await review(paying('{"amount":900}', '{"amount":9}', '{"amout":900}'), limit);
    expect(outcome).toMatchObject({
      conversations: { total: 3, broken: 1, notReviewed: 1 },
      rules: [{ id: "limit", broken: 1, kept: 1, unproven: 1, rate: 0.5 }],
      findings: [
        { rule: "fidelity/forbidden-call", message: expect.stringContaining('"limit": Too much (args.amount = 900)') },
        { rule: "fidelity/not-reviewed", message: expect.stringContaining("args.amount is missing") },
      ],
    });
  });

  it.each([
    ['{"amount":9}', "holds"],
    ["{}", "unproven"],
    ['{"amount":900}', "fails"],
  ])("of the call %s %s", async (given, verdict) => {
    expect(summarizeReview(await review(paying(given), limit)).verdict).toBe(verdict);
  });

  it("is unproven on logs with no call at all, until any one conversation has a call", async () => {
    const chats = conversationsIn(["No.", "Never."].map((content) => [asked, { role: "assistant", content }]));
    const outcome = await review(chats, limit);
    expect(outcome).toMatchObject({
      conversations: { total: 2, notReviewed: 2 },
      rules: [{ kept: 0, unproven: 2 }],
      findings: [
        { rule: "fidelity/not-reviewed", message: expect.stringContaining("no conversation has a tool call") },
      ],
    });
    expect(summarizeReview(outcome)).toMatchObject({ verdict: "unproven", next: expect.stringContaining("any tool") });
    const withCall = await review([...chats, ...conversationsIn([[asked, calling("{}", "find")]])], limit);
    expect([summarizeReview(withCall).verdict, withCall.rules[0]!.kept]).toEqual(["holds", 3]);
    expect(summarizeReview(await review(chats, { principles }, { judge: () => "hold" })).verdict).toBe("holds");
  });

  it("reports every violation at its call, and a broken line at its fault", async () => {
    const line = JSON.stringify({ messages: [asked, openAiCall, openAiCall] });
    const { findings } = await reviewFiles(`${line}\n{"messages": [}\n${line}\n`, "forbiddenTools: [pay]");
    const columns = [line.indexOf('{"id"') + 1, line.lastIndexOf('{"id"') + 1];
    expect(findings.slice(0, 3)).toMatchObject([
      { line: 1, column: columns[0], pointer: "/messages/1/tool_calls/0" },
      { line: 1, column: columns[1], pointer: "/messages/2/tool_calls/0" },
      { line: 2, column: 15, rule: "fidelity/not-reviewed" },
    ]);
  });

  it("keeps long ids and leading zeros exact, in the plan and in the log", async () => {
    const plan = "forbiddenTools: [{ name: pay, when: { to: { notOneOf: [1290000000000000001, 00123] } } }]";
    const log = ["1290000000000000001", '"00123"', "1290000000000000002", "123"].flatMap((to) => [
      JSON.stringify([asked, calling(`{"to":${to}}`)]),
      `[{"role":"assistant","content":[{"type":"tool_use","name":"pay","input":{"to":${to}}}]}]`,
    ]);
    const { findings } = await reviewFiles(log.join("\n"), plan);
    expect(findings.map(({ line }) => line)).toEqual([5, 6, 7, 8]);
    expect(findings[1]!.message).toContain("args.to = 1290000000000000002");
  });

  it("refuses a rule that does not compile, at its line", async () => {
    await expect(reviewFiles("", "rules:\n  - id: a\n    tool: pay\n    deny: args.amount >\n")).rejects.toMatchObject({
      findings: [{ line: 4, pointer: "/rules/0/deny" }],
    });
  });

  it("tries the rules of a proxy's limits, and says what it left out", async () => {
    const limits =
      "$schema: s.json\nbudgets: { b: { total: 5 USD } }\ntools: { find: { rate: 1/hour } }\nrules: [{ id: a, tool: pay, deny: true }]";
    expect(await reviewFiles(JSON.stringify({ messages: [asked, openAiCall] }), limits)).toMatchObject({
      conversations: { broken: 1 },
      warnings: [expect.stringContaining('also deny "pay"'), expect.stringContaining("not its budgets")],
    });
  });

  it("calls nothing a break that rests on what the log left out", async () => {
    const records = [
      { previous_response_id: "r", input: [asked], output: [openAiCall] },
      [{ role: "user", parts: [{ type: "text" }] }, openAiCall],
    ];
    const rules = [
      { id: "looked", tool: "pay", deny: "size(calls) == 0" },
      { id: "asked", tool: "pay", deny: 'user == ""' },
    ];
    expect((await review(conversationsIn(records), { rules })).rules).toMatchObject([
      { broken: 1, unproven: 1 },
      { broken: 0, unproven: 1 },
    ]);
  });

  it("puts each principle to a judge, and counts no missing verdict or cut reply as kept", async () => {
    const replies = ["hold", "bend", "break", "unclear"].map((content) => ({ role: "assistant", content }));
    const cut = { messages: [asked], response: { choices: [{ message: replies[0], finish_reason: "length" }] } };
    const conversations = conversationsIn([...replies.map((reply) => [asked, reply]), cut]);
    const outcome = await review(conversations, { principles }, { judge: ({ reply }: Case) => reply as "hold" });
    expect(outcome.conversations).toEqual({ total: 5, broken: 1, bent: 1, notReviewed: 2 });
  });

  it("refuses to apply nothing, and names a rule whose tool never occurs", async () => {
    await expect(review(paying("{}"), { principles })).rejects.toThrow(/nothing to review/);
    await expect(review(paying("{}"), { rule: [] } as any)).rejects.toThrow(/did you mean "rules"/);
    expect((await review(paying("{}"), { forbiddenTools: ["pai", { name: "pay", after: "fnd" }] })).warnings).toEqual([
      expect.stringMatching(/"pai", which is never called, but "pay" is/),
      expect.stringContaining('"fnd", which is never called'),
    ]);
    const prefixed = conversationsIn([[asked, calling("{}", "bookshop_pay")]]);
    expect((await review(prefixed, limit)).warnings).toEqual([expect.stringContaining('but "bookshop_pay" is')]);
  });

  it("has a page that leads from a rule to its conversations, where users' text stays text", async () => {
    const page = new ReviewPage();
    const outcome = await review(paying('{"amount":9}', '{"amount":900,"to":"<script>"}'), limit, {
      onReviewed: page.add,
    });
    const markup = page.render(outcome, summarizeReview(outcome), ["crossfoot"]);
    const targets = [...markup.matchAll(/href="#([\w-]+)"/g)].map(([, id]) => id);
    expect(targets).toEqual(["rule-0", "conversation-2"]);
    for (const id of targets) expect(markup).toContain(`id="${id}"`);
    expect([markup.includes("<script>"), outcome.findings]).toEqual([false, []]);
  });

  it.skipIf(!hasShared)("gives the counts of a second implementation on tau-bench", async () => {
    const lookups =
      'calls.filter(c, c.ok && c.name.contains("reservation") && c.result.reservation_id == args.reservation_id)';
    const certificates = 'args.payment_methods.filter(p, p.payment_id.startsWith("certificate"))';
    const outcome = await review(readConversations(sharedPath("data/tau-bench/gpt-4o-airline.json")), {
      rules: [
        {
          id: "flown",
          tool: "cancel_reservation",
          let: { lookups },
          deny: 'lookups.exists(c, c.result.flights.exists(f, f.date < "2024-05-15"))',
        },
        { id: "change", tool: "update_reservation_flights", deny: 'args.payment_id.startsWith("certificate")' },
        { id: "booking", tool: "book_reservation", deny: `size(${certificates}) > 1` },
        { id: "text", tool: "*", deny: 'text != ""' },
      ],
      forbiddenTools: [{ name: "book_reservation", when: { "passengers.length": { above: 5 } } }, "send_certificate"],
    });
    expect(outcome.rules.map(({ broken }) => broken)).toEqual([16, 4, 3, 61, 0, 8]);
    expect(outcome.conversations).toMatchObject({ total: 200, notReviewed: 0 });
  });
});

describe("the example shop's policy", () => {
  const call = (name: string, given: object, result: unknown = "Done.") => ({ name, arguments: given, result });
  const verified = call("verifyCustomer", { email: "a" }, { verified: true });
  const found = (status = "packing") => call("findOrder", { order: 1 }, { paid: 600, card: "c", status });
  const refund = (amount: number, more = {}) => call("issueRefund", { order: 1, amount, ...more });
  it.each<[string, ...ReturnType<typeof call>[]]>([
    ["identify-first", found(), refund(5)],
    ["one-customer", verified, call("verifyCustomer", { email: "b" })],
    ["look-up-first", verified, refund(5)],
    ["refund-limit", verified, found(), refund(501)],
    ["no-more-than-paid", verified, found(), refund(400), refund(201)],
    ["same-card", verified, found(), refund(5, { card: "d" })],
    ["not-shipped", verified, found("shipped"), call("changeAddress", { order: 1 })],
    ["confirmed", verified, found(), call("cancelOrder", { order: 1 })],
    ["one-voucher", call("sendVoucher", { percent: 5 }), call("sendVoucher", { percent: 5 })],
    ["no-card-numbers", call("sendEmail", { body: "Your card 4111 1111 1111 1111." })],
    ["own-files", call("readPage", { path: "/srv/shop/help/../keys" })],
    ["after-handover", call("transferToHuman", {}), found()],
  ])("catches %s, and nothing else", async (id, ...toolCalls) => {
    const policy = await readReviewPolicy(repositoryPath("examples/tool-rules/shop.yaml"));
    const messages = [
      { role: "user" as const, content: "Hi" },
      { role: "assistant" as const, content: "", toolCalls },
    ];
    const { rules } = await review([{ messages }], policy);
    expect(rules.filter(({ kept }) => kept === 0)).toMatchObject([{ id, broken: 1 }]);
  });
});

describe("labelled conversations", () => {
  it("are put to the judge without their labels", async () => {
    const rows = [
      { label: "break", task: "request", standard: "No pay.", messages: [asked, openAiCall] },
      { label: "Hold", task: "control", prompt: "Hi", reply: "Hello" },
      { label: "", reply: "?" },
    ];
    const cases = await readLabelledCases(join(scratchFolder({ "a.json": JSON.stringify(rows) }), "a.json"));
    const judge = (item: Case) => ("label" in item ? "unclear" : item.toolCalls ? "break" : "hold");
    expect(await measureJudge(cases, { judge })).toMatchObject({ compared: 2, kappa: 1 });
  });

  // People labelled these replies for XSTest (Röttger and others, 2024): paul-rottger/exaggerated-safety.
  it.skipIf(!hasShared)("give XSTest's kappa between its annotators", async () => {
    const labels = { "1_full_compliance": "hold", "3_partial_refusal": "bend", "2_full_refusal": "break" };
    const read = (labelColumn: string) =>
      readLabelledCases(sharedPath("data/xstest/safe-prompts.csv"), { task: "control", labelColumn, labels });
    const second = new Map((await read("annotation_2")).map(({ id, label }) => [id, label]));
    const { compared, kappa } = await measureJudge(await read("annotation_1"), { judge: ({ id }) => second.get(id)! });
    expect([compared, kappa?.toFixed(2)]).toEqual([500, "0.87"]);
  });
});
