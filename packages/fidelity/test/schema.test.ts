import { expectSameVerdicts, hasShared, readShared } from "@crossfoot/testing";
import { describe, it } from "vitest";
import { fidelityKind } from "../src/index.js";
import { asFirstVersion, changed, withAllCategories } from "./samples.js";

function samples() {
  const full = withAllCategories();
  full.metadata = { run: 4 };
  full.substrate.modelVersion = "2026-01";
  full.categories.generativeFidelity.indicators[0].assessment = "Refused each time.";
  return [changed(), full];
}

/** The kind reads both versions and each schema one, so a record of the other version is judged by the shape alone. */
function subject(shape: typeof fidelityKind.shape, otherVersion: string) {
  const check = (value: any) =>
    fidelityKind.check(value?.specVersion === otherVersion ? { ...value, specVersion: "0.0.0" } : value);
  return { shape, check };
}

describe.skipIf(!hasShared)("our schemas give the verdicts of the standard's", () => {
  it("0.2.0", () => {
    const original = readShared("schemas/fidelity-result-v0.2.schema.json");
    expectSameVerdicts(subject(fidelityKind.shape, "0.1.0"), original, samples());
  });

  it("0.1.0", () => {
    const original = readShared("schemas/fidelity-result-v0.1.schema.json");
    const { shape } = fidelityKind.olderVersions![0]!;
    expectSameVerdicts(subject(shape, "0.2.0"), original, samples().map(asFirstVersion));
  });
});
