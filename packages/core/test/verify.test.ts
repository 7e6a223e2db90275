import { describe, expect, it } from "vitest";
import { html, summaryPage } from "../src/report/html/index.js";
import { inputKind, type ResultSummary } from "../src/index.js";
import { type Bundle, describeVerdict, type SentFile, type Verifier, verifyWith } from "../src/report/verify/index.js";
import { right, tally, wrong } from "./toy.js";

const file = (path: string, content: unknown, more = {}): SentFile => ({
  path,
  bytes: Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
  ...more,
});

/** Takes each tally, and asks for a receipt beside it. */
const receipts = (overrides: Partial<Bundle> = {}): Verifier => ({
  standard: "toy",
  verify: (files) =>
    files
      .filter(({ kind }) => kind === "tally")
      .map(({ path }) => {
        const found = files.filter(({ name }) => name === "receipt.txt");
        return {
          title: "Tally",
          files: [{ path, role: "tally" }, ...found.map((one) => ({ path: one.path, role: "receipt" }))],
          findings: [],
          checked: ["the parts"],
          lacking: found.length > 0 ? [] : ["its receipt"],
          ...overrides,
        };
      }),
});

const honest = [file("a/tally.json", right), file("a/receipt.txt", "1 2")];
const verify = (files: SentFile[], verifier = receipts(), trusted: SentFile[] = []) =>
  verifyWith(files, { kinds: [tally], verifiers: [verifier], trusted });

describe("verify", () => {
  it("accounts for every file, whatever their order", async () => {
    const files = [file("notes.json", { to: "you" }), ...honest];
    const result = await verify(files);
    expect(result.verdict).toBe("verified");
    expect(result.files.map(({ path, status }) => `${path} ${status}`)).toEqual([
      "a/receipt.txt verified",
      "a/tally.json verified",
      "notes.json unused",
    ]);
    expect(await verify(files.toReversed())).toEqual(result);
  });

  it("names the evidence that is lacking, in a warning", async () => {
    expect(await verify([honest[0]!])).toMatchObject({
      verdict: "consistent",
      findings: [
        { rule: "core/evidence-lacking", file: "a/tally.json", message: expect.stringContaining("its receipt") },
      ],
    });
  });

  it.each<[string, SentFile[]]>([
    ["a record that a verifier took without checking it", [file("tally.json", wrong), honest[1]!]],
    ["a record that is cut short", [...honest, file("b.json", JSON.stringify(right).slice(0, -1))]],
    ["an emptied file beside the evidence", [...honest, file("a/reputation.json", "")]],
    ["a key that is cut in half", [...honest, file("a/shop.public.jwk", '{"kty": "EC", "x": "f83')]],
    ["a bad record after foreign ones", [...honest, file("b.jsonl", `{"x":1}\n${JSON.stringify(wrong)}\n`)]],
    ["named data of no known kind", [...honest, file("b.json", { x: 1 }, { named: true })]],
    ["a named empty file", [file("b.json", "", { named: true })]],
    ["nothing of ours", [file("README.md", "Hello")]],
    ["no files", []],
  ])("fails %s", async (_, files) => expect((await verify(files)).verdict).toBe("failed"));

  it("lets the evidence speak in place of check's guess at the same figure", async () => {
    const files = [file("tally.json", wrong), honest[1]!];
    const [guess] = (await verify(files)).findings;
    const known = { ...guess!, rule: "toy/receipt", message: "the receipt says otherwise", fix: undefined };
    expect((await verify(files, receipts({ findings: [known] }))).findings).toEqual([known]);
  });

  it("does not vouch for another standard's record that shares a file with the evidence", async () => {
    const memo = inputKind("memo", "memo", {
      schema: { type: "object" },
      fits: (value: any): value is object => "memo" in value,
    });
    const standards = [
      { id: "toy", kinds: [tally] },
      { id: "other", kinds: [memo] },
    ];
    const files = [file("tally.json", [right, { memo: "all is well" }]), honest[1]!];
    expect(await verifyWith(files, { kinds: [tally, memo], verifiers: [receipts()], standards })).toMatchObject({
      verdict: "consistent",
      bundles: [{ lacking: ["the evidence for the memo in tally.json"] }],
    });
  });

  it("lists a file's findings once, however many bundles it is in", async () => {
    const { verify: take } = receipts();
    const manifold: Verifier = {
      standard: "toy",
      verify: async (...args) => Array(200_000).fill((await take(...args))[0]),
    };
    const files = [file("tally.jsonl", `${JSON.stringify(wrong)}\n`.repeat(100)), honest[1]!];
    const { verdict, bundles, findings } = await verify(files, manifold);
    expect([verdict, bundles.length, findings]).toEqual(["failed", 200_000, (await verify(files)).findings]);
  });

  it("fails when a verifier throws", async () => {
    const broken = { standard: "toy", verify: () => Promise.reject(new TypeError("no")) };
    expect((await verify(honest, broken)).verdict).toBe("failed");
  });

  it("does not verify what a verifier did not check", async () => {
    expect((await verify(honest, receipts({ checked: [] }))).verdict).toBe("consistent");
  });

  it("does not verify when a trusted key signed nothing", async () => {
    expect((await verify(honest, receipts(), [file("acme.pub", "key")])).verdict).toBe("consistent");
  });
});

describe("what a result says", () => {
  const summary: ResultSummary = { headline: "It is 3.", verdict: "holds", reason: "Odd.", next: "Rest.", doubts: [] };
  const result = { summary, restsOn: ["a/receipt.txt"] };
  const errorIn = (file: string) => [
    { file, kind: "tally", rule: "toy/recount", severity: "error" as const, pointer: "", message: "differs" },
  ];

  it("stands beside the verdict", async () => {
    const verification = await verify(honest, receipts({ result }));
    expect(verification.bundles[0]!.summary).toEqual(summary);
    expect(describeVerdict(verification)).toMatch(/^Verified.* It is 3\.$/);
  });

  it.each([{ lacking: ["a stamp"] }, { findings: errorIn("a/tally.json") }])("is no yes with %j", async (doubt) => {
    const { bundles } = await verify(honest, receipts({ result, ...doubt }));
    expect(bundles[0]!.summary).toMatchObject({ headline: "It is 3.", verdict: "unproven" });
  });

  it("is withheld if its evidence is refuted, and only that file is marked as failed", async () => {
    const { bundles, files } = await verify(honest, receipts({ result, findings: errorIn("a/receipt.txt") }));
    expect(bundles[0]!.summary).toBeUndefined();
    expect(files.map(({ status }) => status)).toEqual(["failed", "consistent"]);
  });

  const render = (edition?: string) => summaryPage({ title: "Tally", summary, sections: [], verify: html``, edition });
  const withPage = (overrides: Partial<Bundle> = {}): Verifier => ({
    standard: "toy",
    async verify(files, context) {
      const page = { file: files.find(({ name }) => name === "report.html"), render: () => render("tally/2") };
      return receipts({ result, pages: [page], ...overrides }).verify(files, context);
    },
  });
  const page = render("tally/2");
  const edited = page.replace("It is 3", "It is 9");
  const released = `<!doctype html>\n<title>Tally</title>\n<style>\n:root { color-scheme: light dark; --card: #fff }`;

  it.each([
    ["the page that the evidence gives", "report.html", page, "verified", "verified"],
    ["that page as Windows saves it", "report.html", `\ufeff${page.replaceAll("\n", "\r\n")}`, "verified", "verified"],
    ["that page under another name", "copy", page, "verified", "verified"],
    ["an edited page", "report.html", edited, "failed", "failed"],
    ["a page with more at its end", "report.html", `${page}<p>It is 9.</p>`, "failed", "failed"],
    [
      "a page that is stripped of its edition",
      "report.html",
      edited.replace(/.*generator.*\n/, ""),
      "failed",
      "failed",
    ],
    ["an edition that never was", "report.html", edited.replace("tally/2", "tally/0"), "failed", "failed"],
    ["an edition yet to come", "report.html", edited.replace("tally/2", "tally/3"), "failed", "failed"],
    ["another page's edition", "report.html", edited.replace("tally/2", "other/1"), "failed", "failed"],
    ["someone's own page in its place", "report.html", "<p>It is 9.</p>", "failed", "failed"],
    ["an edited page under another name", "summary.htm", edited, "consistent", "consistent"],
    ["a page of an older edition", "report.html", render("tally/1"), "verified", "unused"],
    ["a page from before there were editions", "report.html", released, "verified", "unused"],
    ["someone's own page beside it", "index.html", "<p>It is 9.</p>", "verified", "unused"],
  ])("compares %s", async (_, name, text, verdict, status) => {
    const decoys = ["1", "2", "3"].map((decoy) => file(decoy, "a note"));
    const verification = await verify([...honest, ...decoys, file(`a/${name}`, text)], withPage());
    expect(verification.verdict).toBe(verdict);
    expect(verification.files.find(({ path }) => path === `a/${name}`)!.status).toBe(status);
    expect(describeVerdict(verification)).toContain("It is 3.");
    expect(describeVerdict(verification).includes(`Not checked: a/${name}`)).toBe(status === "unused");
  });

  it("does not blame a page for differing from refuted evidence", async () => {
    const verifier = withPage({ findings: errorIn("a/receipt.txt") });
    const { files } = await verify([...honest, file("a/report.html", edited)], verifier);
    expect(files.filter(({ status }) => status === "failed").map(({ path }) => path)).toEqual(["a/receipt.txt"]);
  });

  it("does not take a true page for evidence", async () => {
    const files = [...honest, file("a/report.html", page)];
    expect((await verify(files, withPage({ checked: [] }))).verdict).toBe("consistent");
    expect((await verify([file("report.html", page, { named: true })], withPage())).verdict).toBe("consistent");
  });
});
