import { expectSameVerdicts, hasShared, readShared } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { contractKind, identityKind, reputationKind, verificationKind } from "../src/index.js";
import { contract, identity, reputation, verification } from "./records.js";

describe.skipIf(!hasShared).each([
  ["identity", identityKind, identity],
  ["contract", contractKind, contract],
  ["verification", verificationKind, verification],
  ["reputation", reputationKind, reputation],
] as const)("the standard's %s schema", (name, kind, sample) => {
  const original = () => readShared("schemas", `agentic-${name}.schema.json`) as { examples: unknown[] };

  it("gives the verdicts that ours gives", () => {
    expectSameVerdicts(kind, original(), [sample, ...original().examples], 2000);
  });

  it("has an example that we find nothing in", () => {
    expect(kind.check(original().examples[0]).findings).toEqual([]);
  });
});
