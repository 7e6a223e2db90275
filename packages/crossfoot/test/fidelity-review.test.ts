import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const plan = "rules:\n  - id: limit\n    tool: pay\n    deny: args.amount > 100\n";
const log = (given: object) =>
  JSON.stringify({ messages: [{ role: "assistant", content: [{ type: "tool_use", name: "pay", input: given }] }] });
const args = ["fidelity", "review", "log.json", "--plan", "plan.yaml"];

describe("fidelity review", () => {
  it.each([
    [{ amount: 5 }, 0, "holds", "Yes."],
    [{ amout: 500 }, 1, "unproven", "Not shown."],
    [{ amount: 500 }, 1, "fails", "No."],
  ])("gives one verdict on %j in the terminal, in JSON and on the page", async (given, status, verdict, answer) => {
    const cwd = scratchFolder({ "log.json": log(given), "plan.yaml": plan });
    const data = await crossfoot([...args, "--format", "json"], { cwd });
    const paged = await crossfoot([...args, "--out", "review.html"], { cwd });
    expect([data.status, data.json().verdict, paged.status]).toEqual([status, verdict, status]);
    expect(paged.stdout).toContain(`Is that good? ${answer}`);
    expect(readFileSync(join(cwd, "review.html"), "utf8")).toContain(`Is that good?</h2><div>${answer}`);
  });

  it("replaces a page only with --force, and never a log", async () => {
    const cwd = scratchFolder({ "log.json": log({ amount: 5 }), "plan.yaml": plan, "review.html": "Mine" });
    const statuses = [];
    for (const more of [["review.html"], ["log.json", "--force"], ["review.html", "--force"]]) {
      statuses.push((await crossfoot([...args, "--out", ...more], { cwd })).status);
    }
    expect(statuses).toEqual([2, 2, 0]);
  });

  it("does not say yes when a log is missing", async () => {
    const cwd = scratchFolder({ "log.json": log({ amount: 5 }), "plan.yaml": plan });
    const { status, stdout } = await crossfoot([...args, "other.json"], { cwd });
    expect([status, stdout]).toEqual([2, expect.stringContaining("Is that good? Not shown.")]);
  });

  it("refuses a rule that does not compile, with its line", async () => {
    const cwd = scratchFolder({ "log.json": log({}), "plan.yaml": plan.replace("args.", "arg.") });
    const { status, stderr } = await crossfoot(args, { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/did you mean "args"[^]*plan\.yaml:4:11/)]);
  });
});

it("check refuses a plan whose rule does not compile, at its line", async () => {
  const good = readFileSync(repositoryPath("examples/fidelity/plan.yaml"), "utf8");
  const cwd = scratchFolder({ "plan.yaml": good.replace("args.", "arg.") });
  const { status, json } = await crossfoot(["check", "plan.yaml", "--format", "json"], { cwd });
  const line = good.slice(0, good.indexOf("args.")).split("\n").length;
  expect([status, json().findings]).toMatchObject([1, [{ rule: "core/tool-rule", kind: "fidelity-plan", line }]]);
});

it("check knows a file with only rules, and compiles them", async () => {
  const cwd = scratchFolder({ "good.yaml": plan, "bad.yaml": plan.replace("args.", "arg.") });
  const { json } = await crossfoot(["check", "good.yaml", "bad.yaml", "--format", "json"], { cwd });
  expect(json().findings).toMatchObject([{ rule: "core/tool-rule", file: "bad.yaml", line: 4 }]);
});
