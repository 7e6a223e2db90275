import { expect, it } from "vitest";
import { amendError, InputError, option, requireOptions, requireUsable } from "../src/index.js";
import { tally as kind } from "./toy.js";

const gate = (options: any) => () =>
  requireOptions<{ maxAge: string; runs?: number }>("gate", options, {
    maxAge: option.required(option.text),
    runs: option.integer(3, 10),
  });
const refusal = (message: string) => expect.objectContaining({ reason: "invalid-option", message });

it.each([
  [{ maxage: "1ms" }, 'gate has no option "maxage"; did you mean "maxAge"?'],
  [{}, "gate needs the option maxAge, which must be a string"],
  [{ maxAge: "1d", runs: NaN }, "the option runs of gate must be a whole number from 3 to 10, not NaN"],
  ["1ms", 'gate takes its options in an object, not "1ms"'],
])("refuses the options %j", (options, message) => expect(gate(options)).toThrow(refusal(message)));

it("takes undefined for an option that is left out", () => {
  expect(gate({ maxAge: "1d", runs: undefined, other: undefined })).not.toThrow();
});

it.each([{ rules: { "toy/a": "eror" } }, { rule: {} }, { now: "today" }])(
  "refuses to check with %j",
  (options: any) => {
    expect(() => kind.check({}, options)).toThrow(expect.objectContaining({ reason: "invalid-option" }));
  },
);

it("gives bad input its findings", () => {
  const findings = expect.arrayContaining([expect.objectContaining({ severity: "error" })]);
  expect(() => requireUsable(kind, 1)).toThrow(expect.objectContaining({ reason: "invalid-input", findings }));
});

it("keeps an error's details when it adds what was done", () => {
  const error = amendError(new InputError("full", { reason: "file-access", hint: "Make room." }), {
    done: ["wrote a"],
  });
  expect(error).toMatchObject({ message: "full", reason: "file-access", hint: "Make room.", done: ["wrote a"] });
});
