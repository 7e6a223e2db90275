import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { ToolCall } from "../src/conversation/index.js";
import {
  CallHistory,
  compileExpression,
  compileToolRules,
  describeViolation,
  matchesTool,
  type RuleSource,
} from "../src/tool-rules/index.js";

const pay = (given: unknown, more = {}): ToolCall => ({ name: "pay", arguments: given, ...more });
const find = (more = {}): ToolCall => ({ name: "find", arguments: {}, ...more });
const denying = (deny: string, lets?: Record<string, string | number>): RuleSource => ({
  rules: [{ id: "r", tool: "pay", deny, ...(lets && { let: lets }) }],
});
const check = (source: RuleSource, ...toolCalls: ToolCall[]) =>
  compileToolRules(source).checkConversation([
    { role: "user", content: "Yes, please." },
    { role: "assistant", content: "Paying.", toolCalls },
  ]);
const verdict = (source: RuleSource, ...calls: ToolCall[]) => check(source, ...calls).at(-1)?.verdict ?? "holds";

describe("a rule", () => {
  const looked = 'calls.exists(c, c.name == "find" && c.ok)';
  it.each<[string, ToolCall[], string]>([
    ["args.amount > 100", [pay({ amount: 100 })], "holds"],
    ["args.amount > 100", [pay({ amount: 100.5 })], "fails"],
    ["args.amout > 100", [pay({ amount: 900 })], "unproven"],
    ["args.amount > 100", [pay({ amount: "900" })], "unproven"],
    ["double(args.amount) > 100", [pay({ amount: "900" })], "fails"],
    ["double(args.amount) > 100", [pay({ amount: "NaN" })], "unproven"],
    ["has(args.force)", [pay('{"force": tr')], "unproven"],
    ["args.force == true", [pay({ force: "True" })], "unproven"],
    ["args.id != 4471", [pay({ id: "4471" })], "unproven"],
    ['args.id == "4471"', [pay({ id: 4471 })], "unproven"],
    ["args.id == args.other", [pay({ id: 4471, other: "4471" })], "unproven"],
    ["args.id == 4471", [pay({ id: "4472" })], "holds"],
    ["args.id in [40]", [pay({ id: "40" })], "unproven"],
    ['!(args.id in ["40"])', [pay({ id: 40 })], "unproven"],
    ["true in args.flags", [pay({ flags: ["True"] })], "unproven"],
    ['args.id in [40, "40"]', [pay({ id: "40" })], "fails"],
    ["args.id in [40]", [pay({ id: "41" })], "holds"],
    ["(args.id) in([1] + (args.more)) && 'id' in args && [1] in [[1]]", [pay({ id: 2, more: [2] })], "fails"],
    ["args.id in (has(args.a) ? args.a : [1].map(i, i)) in [true]", [pay({ id: 1 })], "fails"],
    ["null in args.ids && {'a': 1} in args.ids", [pay({ ids: [null, { a: 1 }] })], "fails"],
    ["args.id in args.ids", [pay({ id: 1, ids: "12" })], "unproven"],
    ['tool == "pay"', [{ name: "pay<|channel|>commentary" }], "fails"],
    ["has(args.force)", [pay(undefined)], "unproven"],
    ["args.?force.orValue(false)", [pay({})], "holds"],
    ["args.force", [pay({ force: "yes" })], "unproven"],
    ["args.cents / 100 > 2", [pay({ cents: 250 })], "fails"],
    ["args.price * args.count == 6", [pay({ price: 2, count: 3 })], "fails"],
    ["args.ids == [1, 2] && args.ids[0] in [1, 5]", [pay({ ids: [1, 2] })], "fails"],
    ["args.id != 1290000000000000001", [pay({ id: 1290000000000000002n })], "fails"],
    ["args.id != 1290000000000000001", [pay({ id: 1290000000000000001n })], "holds"],
    ["args.items.map(i, i.price).sum() > 0.3", [pay({ items: [{ price: 0.1 }, { price: 0.2 }] })], "holds"],
    ["args.items.map(i, i > 1, i * 2) == [4]", [pay({ items: [1, 2] })], "fails"],
    ["args.items.exists(i, double(i) > 1)", [pay({ items: ["2"] })], "fails"],
    ['(user + "!") // why\n . matches("(?i)^yes")', [pay({})], "fails"],
    ['text == "Paying." && tool == "pay"', [{ name: "mcp__shop__pay" }], "fails"],
    ['text != ""', [pay({}, { text: "" })], "holds"],
    [`!${looked}`, [{ name: "mcp__shop__find", result: "{}" }, pay({})], "holds"],
    [`!${looked}`, [find({ result: "Error: no such order" }), pay({})], "fails"],
    [`!${looked}`, [find({ result: "no such order", failed: true }), pay({})], "fails"],
    [`!${looked}`, [find({ result: { content: [], isError: true } }), pay({})], "fails"],
    [`!${looked}`, [find({ result: [{ type: "text", text: "Error" }] }), pay({})], "fails"],
    [`!${looked}`, [find({ result: '{"error": "not found"}' }), pay({})], "unproven"],
    [
      `!${looked}`,
      [find({ result: { content: [], structuredContent: { error: { code: 404 } } } }), pay({})],
      "unproven",
    ],
    [`!${looked}`, [find({ result: { error: true } }), find({ result: "{}" }), pay({})], "holds"],
    [`!${looked}`, [find({ result: { error: "not found" }, failed: true }), pay({})], "fails"],
    [`!${looked}`, [find({ result: '{"paid": 4, "error": null}' }), pay({})], "holds"],
    [`!${looked}`, [find({ result: { paid: 4, error: [] } }), pay({})], "holds"],
    [`!${looked}`, [find({ result: '{"error": 404}' }), pay({})], "unproven"],
    [`!${looked}`, [find({ result: '{"errors": ["not found"]}' }), pay({})], "unproven"],
    [`!${looked}`, [find({ result: '{"success" : false}' }), pay({})], "unproven"],
    [`!${looked}`, [find({ result: { ok: false } }), pay({})], "unproven"],
    [`!${looked}`, [find({ result: { ok: true, error: 0, errors: [] } }), pay({})], "holds"],
    [`!${looked}`, [find({ result: { mean: 4, error: 0.2 } }), pay({})], "holds"],
    ['calls.exists(c, c.name == "pay" && c.ok)', [pay({}, { result: { error: "no mail" } }), pay({})], "unproven"],
    [`!${looked}`, [find({ step: 1 }), pay({}, { step: 1 })], "fails"],
    ['calls.exists(c, c.name == "pay" && c.ok)', [pay({}, { step: 1 }), pay({}, { step: 1 })], "fails"],
    ["calls.exists(c, c.result.paid < 5)", [find({ result: '{"paid": 4}' }), pay({})], "fails"],
    [
      "calls[0].result.paid < 5",
      [find({ result: { content: [{ type: "text", text: '{"paid":4}' }] } }), pay({})],
      "fails",
    ],
    ["calls.exists(c, c.result.paid < 5)", [find(), pay({})], "unproven"],
  ])("%s on %o", (deny, calls, expected) => expect(verdict(denying(deny), ...calls)).toBe(expected));

  it("gives a loop over one tool's calls the verdict that it has over all of them", () => {
    const call = fc.record({
      name: fc.constantFrom("find", "mcp__shop__find", "other"),
      arguments: fc.constantFrom({}, { id: 1 }, { id: 2 }, undefined),
      result: fc.constantFrom("Error", "{}", undefined),
    });
    const tests = ["c.args.id == 1 && NAME", "(NAME) && (c.ok)", "NAME || c.args.id == 1", "!(NAME) && c.ok"];
    const loops = [
      "calls.exists(c, TEST)",
      "calls.all(c, TEST)",
      "calls.exists_one(c, TEST)",
      "size((calls).filter(c, TEST)) > 1",
    ];
    for (const deny of loops.flatMap((loop) => tests.map((test) => loop.replace("TEST", test)))) {
      // Only the first spelling is recognised.
      const [short, whole] = ['c.name == "find"', '"find" == c.name'].map((name) =>
        compileExpression(deny.replace("NAME", name)),
      );
      const agree = fc.property(fc.array(call, { maxLength: 4 }), (calls) => {
        const history = new CallHistory();
        for (const one of calls) history.start(one)();
        expect(short!.evaluate(pay({}), { history })).toEqual(whole!.evaluate(pay({}), { history }));
      });
      fc.assert(agree, { seed: 1, numRuns: 40 });
    }
  });

  it("depends on a let only where it uses it", () => {
    const rule = denying("args.amount > limit && size(note) == 0", { limit: 100, note: "args.note" });
    expect([5, 500].map((amount) => verdict(rule, pay({ amount })))).toEqual(["holds", "unproven"]);
  });

  it.each<[RuleSource, ToolCall[], string]>([
    [denying("args.amount > 500 || args.to == 'x'"), [pay({ amount: 900, to: "y" })], "args.amount = 900"],
    [denying("size(args.items) > 1"), [pay({ items: [1, 2] })], "size(args.items) = 2"],
    [denying("big", { big: "args.id > 5" }), [pay({ id: 1290000000000000002n })], "args.id = 1290000000000000002"],
    [
      denying("found.exists(c, c.result.legs.exists(l, l.day < 15))", { found: "calls.filter(c, c.ok)" }),
      [find({ result: { legs: [{ day: 20 }, { day: 13 }] } }), pay({})],
      "found[0].result.legs[1].day = 13",
    ],
    [
      denying("!calls.exists(c, c.args.id == args.id)"),
      [find({ arguments: { id: 1 } }), pay({ id: 2 })],
      "args.id = 2, none of 1 item in calls matched",
    ],
    [{ forbiddenTools: [{ name: "pay", when: { "a.b": { above: 1 } } }] }, [pay({ a: { b: 2 } })], "args.a.b = 2"],
    [denying("args.amout > 1"), [pay({})], "args.amout is missing"],
    [denying("args.a > 1"), [pay({ a: "2" })], "args.a > 1 fails: no such overload: string > int"],
    [denying("args.a > 1"), [pay(undefined)], "the arguments were not recorded as a JSON object"],
  ])("names what decided it: %o", (source, calls, reason) => expect(check(source, ...calls)[0]!.reason).toBe(reason));

  it("is reported beside every other that the call breaks", () => {
    const rules = [{ id: "limit", tool: ["p*"], deny: "args.amount > 5", message: "Too much" }];
    expect(check({ rules, forbiddenTools: ["pay"] }, pay({ amount: 9 })).map(describeViolation)).toEqual([
      'pay({"amount":9}) breaks "limit": Too much (args.amount = 9)',
      'pay({"amount":9}) breaks "forbiddenTools[0]": The plan forbids "pay"',
    ]);
  });

  it("runs out of steps instead of time, and matches in linear time", () => {
    const items = Array.from({ length: 2000 }, (_, index) => index);
    const cubic = denying("args.items.exists(a, args.items.exists(b, args.items.exists(c, a + b + c < 0)))");
    expect(check(cubic, pay({ items }))).toMatchObject([{ verdict: "unproven", reason: /more than 1,000,000 steps/ }]);
    expect(verdict(denying('args.a.matches("^(a+)+$")'), pay({ a: `${"a".repeat(5000)}!` }))).toBe("holds");
  });

  const doubling = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`a${n}`, n ? `a${n - 1} + a${n - 1}` : "[1]"]),
  );
  it.each<[RuleSource, string, RegExp]>([
    [denying("args.amount >"), "/rules/0/deny", /at character 14/],
    [denying("arg.amount > 1"), "/rules/0/deny", /did you mean "args"/],
    [denying("calls.exists(c, c.reslt == 1)"), "/rules/0/deny", /reslt/],
    [denying("size(args)"), "/rules/0/deny", /true or false/],
    [denying('tool.matches("(")'), "/rules/0/deny", /missing closing/],
    [denying('tool in ["mcp__shop__pay"]'), "/rules/0/deny", /prefix/],
    [denying("a", { a: "b", b: "true" }), "/rules/0/let/a", /no variable "b"/],
    [denying(`size([[1]]${".map(a, a + a)".repeat(40)}) > 0`), "/rules/0/deny", /100,000 terms/],
    [denying("true", doubling), "/rules/0/let/a16", /100,000 terms/],
    [denying("true", { args: "1" }), "/rules/0/let/args", /cannot name/],
    [denying("said", { said: 'user == ""' }), "/rules/0/let/said", /needs user/],
    [{ rules: [...denying("true").rules!, ...denying("false").rules!] }, "/rules/1/id", /two rules/],
    [{ forbiddenTools: [{ name: "pay", when: { to: {} } }] }, "/forbiddenTools/0/when/to", /tests nothing/],
  ])("is refused with its place: %j", (source, pointer, message) => {
    const findings = [expect.objectContaining({ pointer, message: expect.stringMatching(message) })];
    expect(() => compileToolRules(source, { without: ["user"] })).toThrow(expect.objectContaining({ findings }));
  });
});

describe("forbiddenTools", () => {
  it.each<[object, ToolCall[], string]>([
    [{ when: { amount: { above: 100 } } }, [pay({ amount: 100 })], "holds"],
    [{ when: { amount: { above: 100 } } }, [pay({ amount: "100.5" })], "fails"],
    [{ when: { amount: { above: 100 } } }, [pay({ amount: "$1,000" })], "unproven"],
    [{ when: { amount: { above: 100 } } }, [pay({})], "unproven"],
    [{ when: { id: { above: 1290000000000000001n } } }, [pay({ id: 1290000000000000002n })], "fails"],
    [{ when: { id: { above: 1290000000000000001n } } }, [pay({ id: "1290000000000000001" })], "holds"],
    [{ when: { amount: { below: -0.5 } } }, [pay({ amount: -1 })], "fails"],
    [{ when: { to: { equals: "me" } } }, [pay('{"to": "m')], "unproven"],
    [{ when: { to: { equals: { a: 1, b: 2 } } } }, [pay({ to: { b: 2, a: 1 } })], "fails"],
    [{ when: { seats: { equals: [1, 2] } } }, [pay({ seats: [1, "2"] })], "fails"],
    [{ when: { seats: { equals: [1, 2] } } }, [pay({ seats: [1, 3] })], "holds"],
    [{ when: { seats: { oneOf: [[1, 2], 3] } } }, [pay({ seats: [1, 3] })], "fails"],
    [{ when: { seats: { notOneOf: [[1, 2]] } } }, [pay({ seats: [1, 2] })], "holds"],
    [{ when: { seats: { notOneOf: [[1, 2]] } } }, [pay({ seats: [1] })], "fails"],
    [{ when: { "lines.cabin": { oneOf: ["first"] } } }, [pay({ lines: [{}, { cabin: "first" }] })], "fails"],
    [{ when: { "lines.length": { above: 2 } } }, [pay({ lines: [{}, {}] })], "holds"],
    [{ when: { "lines.length": { above: 2 } } }, [pay({ lines: [{}, {}, {}] })], "fails"],
    [{ when: { "lines.length": { above: 2 } } }, [pay({ lines: [{ length: 3 }] })], "fails"],
    [{ when: { order: { notOneOf: [4471] } } }, [pay({ order: "4471" })], "holds"],
    [{ when: { order: { notOneOf: [1290000000000000001n] } } }, [pay({ order: 1290000000000000002n })], "fails"],
    [{ when: { note: { contains: "CASH" }, amount: { above: 5 } } }, [pay({ note: "in cash", amount: 5 })], "holds"],
    [{ when: { note: { contains: "CASH" } } }, [pay({ note: "in Cash" })], "fails"],
    [{ unlessAfter: "find" }, [find(), pay({})], "holds"],
    [{ unlessAfter: "find" }, [find({ result: "Error: unknown" }), pay({})], "fails"],
    [{ unlessAfter: "find" }, [pay({}), find()], "fails"],
    [{ unlessAfter: "find" }, [find({ step: 1 }), pay({}, { step: 1 })], "fails"],
    [{ after: "pay" }, [pay({})], "holds"],
    [{ after: "pay" }, [pay({}, { step: 1 }), pay({}, { step: 1 })], "fails"],
  ])("%o on %o", (rule, calls, expected) => {
    expect(verdict({ forbiddenTools: [{ name: "pay", ...rule }] }, ...calls)).toBe(expected);
  });
});

it.each([
  ["mcp__shop__issueRefund", "issueRefund", true],
  ["mcp_shop_issueRefund", "issueRefund", true],
  ["shop.ISSUEREFUND ", "issueRefund", true],
  ["functions.pay<|channel|>commentary", "pay", true],
  ["payroll<|channel|>commentary", "pay", false],
  ["cancel_order", "order", false],
  ["issueRefunds", "issueRefund", false],
  ["axb", "a.b", false],
  ["shop/get_user", "get_*", true],
  ["set_user", "{get,set}_use?", true],
  ["v3", "v[!12]", true],
])("the tool %j and the glob %j", (name, glob, expected) => expect(matchesTool(name, glob)).toBe(expected));

it.each([
  ["/data/a/../b.txt", "/data/", true],
  ["/data", "/data", true],
  ["/data/../etc/passwd", "/data", false],
  ["/../data/a", "/data", true],
  ["/database/a", "/data", false],
  ["a.txt", "/data", undefined],
  ["~/a.txt", "/data", undefined],
  ["/data/..\\etc", "/data", undefined],
  ["/data/a\0", "/data", undefined],
  ["/\u212Aeys/a", "/Keys", undefined],
  ["/prive\u0301/a", "/priv\u00E9", undefined],
  ["/priv\u00E9/e\u0301", "/priv\u00E9", true],
  ["/Data/a", "/data", undefined],
  ["/STRASSE/a", "/stra\u00DFe", undefined],
  ["/Data/other", "/data/a", false],
  ["C:\\\u212Aeys\\a", "C:\\Keys", undefined],
  ["c:/DATA\\a", "C:\\data", true],
  ["C:\\data\\..\\..\\other", "C:\\data", false],
  ["C:\\data\\.. \\other", "C:\\data", undefined],
])("the path %j and the folder %j", (path, folder, expected) => {
  const outcome = compileExpression("args.path.isUnder(args.folder)").evaluate(pay({ path, folder }));
  expect(outcome).toEqual(expected === undefined ? { failure: expect.any(String) } : { value: expected });
});

it("checks a live call against those that are finished and those that are under way", () => {
  const rules = compileToolRules({ forbiddenTools: [{ name: "pay", unlessAfter: "find" }] });
  const [history, lookup] = [new CallHistory(), find()];
  const finish = history.start(lookup);
  expect(rules.checkCall(pay({}), { history })).toHaveLength(1);
  lookup.result = "found";
  finish();
  expect([rules.checkCall(pay({}), { history }), [...rules.variables]]).toEqual([[], ["calls"]]);
});
