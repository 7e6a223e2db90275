import { kinds, rules } from "crossfoot";
import { expect, it } from "vitest";
import { rewordForPage } from "../src/worker/outcome.js";

it("sends no reader to a terminal for what the page can do", () => {
  const texts = [...rules.map(({ explanation }) => explanation), ...kinds.flatMap(({ notChecked }) => notChecked)];
  const pagesJobs = /crossfoot (verify|leak verify|leak interval|aap audit|vate link)|--(as|fix)\b/;
  expect(texts.filter((text) => pagesJobs.test(text))).not.toEqual([]);
  expect(texts.map(rewordForPage).filter((text) => pagesJobs.test(text))).toEqual([]);
});

it("leaves a sentence whole", () => {
  expect(rewordForPage("crossfoot leak verify REPORT --records FILE recomputes it.")).toBe("This page recomputes it.");
  expect(rewordForPage("Given keys, crossfoot vate link verifies both.")).toBe("Given keys, this page verifies both.");
});
