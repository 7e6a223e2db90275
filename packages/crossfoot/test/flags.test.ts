import { option } from "@crossfoot/core";
import { expect, it } from "vitest";
import { defineFlags } from "../src/cli/flags.js";

const flags = defineFlags(
  {
    agent: option.required(option.name),
    minConfidence: option.fraction,
    order: option.oneOf("day-first", "month-first"),
    classes: option.listOf(option.name),
    keepOutputs: option.flag,
    now: option.time,
  },
  {
    agent: ["ID", "who"],
    minConfidence: ["X", "how sure"],
    order: ["ORDER", "of dates"],
    classes: ["A,B", "which"],
    keepOutputs: "keep them",
    now: ["TIME", "the present"],
  },
);

it("takes names, choices and what is required from the library's table", () => {
  expect(flags.options).toMatchObject({
    agent: { value: "ID", required: true },
    order: { choices: ["day-first", "month-first"] },
    classes: { multiple: true },
  });
  expect(flags.options["keep-outputs"]).toEqual({ help: "keep them" });
});

it("reads the values as the library takes them", () => {
  const values = {
    agent: "a",
    "min-confidence": "0",
    classes: ["A, B", "C"],
    "keep-outputs": false,
    now: "1970-01-02",
  };
  expect(flags.read(values)).toStrictEqual({ agent: "a", minConfidence: 0, classes: ["A", "B", "C"], now: 86_400_000 });
});

it.each(["2", "", "0x1", "high"])("refuses --min-confidence %j by the flag's name", (text) => {
  expect(() => flags.read({ "min-confidence": text })).toThrow("--min-confidence must be a number from 0 to 1, not");
});
