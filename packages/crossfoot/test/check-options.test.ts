import { readFileSync } from "node:fs";
import { repositoryPath } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { check, checkText } from "../src/index.js";

it.each([{ strict: true }, { rules: { "aap/no-such-rule": "off" } }])("check refuses %j every time", (options: any) => {
  const refusal = expect.objectContaining({ reason: "invalid-option" });
  expect(() => check({}, options)).toThrow(refusal);
  expect(() => check({}, options)).toThrow(refusal);
});

it("checkText refuses a plan whose rule does not compile", async () => {
  const plan = readFileSync(repositoryPath("examples/fidelity/plan.yaml"), "utf8");
  expect(await checkText(plan)).toMatchObject([{ ok: true }]);
  expect(await checkText(plan.replace("args.", "arg."))).toMatchObject([
    { ok: false, findings: [{ rule: "core/tool-rule" }] },
  ]);
});
