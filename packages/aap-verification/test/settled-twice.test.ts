import { expect, it } from "vitest";
import { declare } from "../src/declare.js";
import { reputationOf } from "../src/reputation.js";
import { settle } from "../src/settle.js";
import { declaration, outcome } from "./games.js";
import { NOW } from "./generate.js";

const contracts = [0, 1, 2].map((index) => declare(declaration(index), { now: NOW }).contract);
const settled = (actuals: unknown[], now: number) =>
  settle(
    contracts,
    actuals.map((actual, index) => outcome(index, actual)),
    { now },
  ).map(({ verification }) => verification);
const reportOf = (verifications: unknown[]) => reputationOf([...contracts, ...verifications], { now: NOW + 9000 });

it("a miss stays a miss when it is settled again, with an earlier date, as a hit", () => {
  const backdated = settled([true], NOW + 1000).map((one) => ({ ...one, verification_id: "ver_backdated0001" }));
  expect(reportOf([...settled([false], NOW + 2000), ...backdated]).accuracy!.brier).toBeCloseTo(0.8 ** 2, 12);
});

it("a record that ends in an inconclusive call is not said to lack an earlier one", () => {
  expect(reportOf(settled([true, false, null], NOW)).caveats).toEqual([expect.stringContaining("inconclusive")]);
});
