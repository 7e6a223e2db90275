import { expect, it } from "vitest";
import { check } from "../src/index.js";

it.each([{ strict: true }, { rules: { "aap/no-such-rule": "off" } }])("check refuses %j every time", (options: any) => {
  const refusal = expect.objectContaining({ reason: "invalid-option" });
  expect(() => check({}, options)).toThrow(refusal);
  expect(() => check({}, options)).toThrow(refusal);
});
