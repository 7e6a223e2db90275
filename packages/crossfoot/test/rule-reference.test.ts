// docs/rules.md is this test's snapshot, so it cannot drift from the rules. `npm run docs` rewrites it.
import { coreRules, type RuleInfo } from "@crossfoot/core";
import { describeBasis } from "@crossfoot/core/report";
import { repositoryPath } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { describeRule, rules, standards } from "../dist/standards.js";

const prose = (text: string) => text.replace(/`[^`]*`|[<*|]/g, (match) => (match.length > 1 ? match : `\\${match}`));

function entry(rule: RuleInfo) {
  const { kinds, fixable } = describeRule(rule);
  const facts = [
    `**${rule.severity}**`,
    `basis: ${describeBasis(rule)}`,
    kinds.length > 0 && kinds.map((kind) => `\`${kind}\``).join(", "),
    fixable && "fixed by `--fix`",
  ];
  return `### ${rule.id}\n\n${facts.filter(Boolean).join(" · ")}\n\n${prose(`${rule.summary}. ${rule.explanation}`)}\n`;
}

it("docs/rules.md gives every rule as it is", async () => {
  const sections = [{ title: "Every kind", rules: coreRules }, ...standards];
  const page = [
    "<!-- Made from the rules by `npm run docs`. Edit the rule, not this page. -->\n\n# Rules\n",
    "An **error** is required by the schema, the standard or arithmetic. A **warning** can be [turned off or into an error](integrations.md); whatever rests on our own judgement is at most a warning. An **info** is a note.\n",
    "A rule that names kinds is applied by `check`. A standard's other rules belong to its commands, such as `aap audit`. `crossfoot explain RULE` prints an entry.\n",
    ...sections.flatMap((section) => [`## ${section.title}\n`, ...section.rules.map(entry)]),
  ];
  await expect(page.join("\n")).toMatchFileSnapshot(repositoryPath("docs/rules.md"));
});

it("every rule has an id of its own under its standard's prefix", () => {
  expect(new Set(rules.map(({ id }) => id)).size).toBe(rules.length);
  for (const standard of standards) {
    for (const { id } of standard.rules) expect(id).toMatch(new RegExp(`^${standard.id}/[a-z0-9-]+$`));
  }
});
