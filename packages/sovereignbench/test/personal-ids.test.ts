import { expect, test } from "vitest";
import { maskAll, measure, row } from "./measuring.js";

test("an id that holds a labelled value gets a warning, which does not quote it", async () => {
  const rows = [
    { ...row("I am «42»"), id: "row-42" },
    { ...row("Write to «ann@example.com»"), id: "ticket:Ann@Example.com" },
    { ...row("Write to «bob@example.com»"), id: "ticket:7" },
    row("Hello"),
  ];
  const { findings } = await measure({ filter: maskAll }, { rows });
  expect(findings.filter(({ rule }) => rule === "sovereignbench/personal-id")).toMatchObject([
    { severity: "warning", message: expect.stringMatching(/^1 id holds a labelled value, first in request 1 [^@]*$/) },
  ]);
});
