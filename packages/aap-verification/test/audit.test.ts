import { hasShared, mutations, readShared, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { audit } from "../src/audit.js";
import { contractNumber, honestLedger, hoursIn, NOW, randomNumbers, reordered, shuffled } from "./generate.js";
import { contract, identity, reputation, verification } from "./records.js";

type Ledger = ReturnType<typeof honestLedger>;

const parsePiece = (ledger: Ledger): any[] => Object.values(ledger).flat();
const complaints = (records: unknown[], options = {}) =>
  audit(records, { now: NOW, ...options }).findings.filter(({ severity }) => severity !== "info");
const brief = (records: unknown[], options = {}) => complaints(records, options).map(({ rule }) => rule);

/** Each spoils the ledger at contract `n` in one way, and gives the records at which the finding may stand. */
const FAULTS: [finding: string, plant: (ledger: Ledger, n: number) => unknown[]][] = [
  [
    "error aap/missing-contract /contract_id",
    ({ contracts, verifications }, n) => {
      const [gone] = contracts.splice(n, 1);
      for (const one of contracts) if (one.parent_contract_id === gone!.contract_id) one.parent_contract_id = null;
      return [verifications[n]];
    },
  ],
  [
    "error aap/missing-contract /contract_id",
    ({ verifications }, n) =>
      added(verifications, n, { verification_id: "ver_straystraystray", contract_id: "17" }).slice(1),
  ],
  [
    "error aap/duplicate-id /contract_id",
    ({ contracts }, n) => added(contracts, n, { agent_id: "other", declared_at: hoursIn(-5) }),
  ],
  [
    "error aap/duplicate-id /verification_id",
    ({ verifications }, n) => added(verifications, n, { calibration_delta: 0.5 }),
  ],
  ["error aap/duplicate-id /version", ({ identities }, n) => added(identities, n % 6, { status: "retired" })],
  [
    "error aap/agent-mismatch /agent_id",
    ({ verifications }, n) => changed(verifications[n], { agent_id: verifications[n + 1]!.agent_id }),
  ],
  [
    "error aap/agent-mismatch /agent_id",
    ({ contracts, verifications }, n) => (changed(contracts[n], { agent_id: "other" }), [verifications[n]]),
  ],
  [
    "error aap/declared-risk /risk_accuracy/declared_risk",
    ({ contracts, verifications }, n) => {
      const risk = contracts[n]!.risk_classification;
      risk.category = risk.category === "low" ? "high" : "low";
      return [verifications[n]];
    },
  ],
  [
    "error aap/verified-before-declared /verified_at",
    ({ verifications }, n) => changed(verifications[n], { verified_at: hoursIn(n - 0.01, 9) }),
  ],
  [
    "error aap/parent-cycle /parent_contract_id",
    ({ contracts }, n) =>
      [0, 1, 2].flatMap((step) =>
        changed(contracts[n + step], { parent_contract_id: contracts[n + ((step + 1) % 3)]!.contract_id }),
      ),
  ],
  [
    "error aap/parent-cycle /parent_contract_id",
    ({ contracts }, n) => changed(contracts[n], { parent_contract_id: contracts[n]!.contract_id }),
  ],
  [
    "error aap/reputation-figure /risk_classification_integrity",
    ({ reputations }, n) => changed(reputations[n % 3], { risk_classification_integrity: 0.99 }),
  ],
  [
    "error aap/reputation-figure /execution_discipline_index",
    ({ reputations }, n) => changed(reputations[n % 3], { execution_discipline_index: 0.01 }),
  ],
  [
    "error aap/risk-accuracy /risk_accuracy/accurate",
    ({ verifications }, n) => {
      const risks = verifications[n]!.risk_accuracy;
      risks.accurate = !risks.accurate;
      return [verifications[n]];
    },
  ],
  ["error core/type /declared_at", ({ contracts }, n) => changed(contracts[n], { declared_at: 7 })],
  ["error core/type /deviation", ({ verifications }, n) => changed(verifications[n], { deviation: "0" })],
  ["error core/type /version", ({ identities }) => changed(identities[1], { version: 2 })],
  [
    "warning aap/never-verified /validity_window/expires_at",
    ({ contracts, verifications }, n) => (verifications.splice(n, 1), [contracts[n]]),
  ],
  [
    "warning aap/verified-twice /contract_id",
    ({ verifications }, n) =>
      added(verifications, n, { verification_id: "ver_0000000000000", verified_at: hoursIn(n + 4) }).slice(1),
  ],
  ["warning aap/identical-copy /contract_id", ({ contracts }, n) => added(contracts, n, {})],
  ["warning aap/identical-copy /verification_id", ({ verifications }, n) => added(verifications, n, {})],
  ["warning aap/identical-copy /version", ({ identities }, n) => added(identities, n % 6, {})],
  ["warning aap/identical-copy /agent_id", ({ reputations }, n) => added(reputations, n % 3, {})],
  [
    "warning aap/agent-version /agent_version",
    ({ verifications }, n) => changed(verifications[n], { agent_version: "9.0.0" }),
  ],
  [
    "warning aap/unknown-version /agent_version",
    ({ contracts, verifications }, n) => {
      changed(verifications[n], { agent_version: "9.0.0" });
      return changed(contracts[n], { agent_version: "9.0.0" });
    },
  ],
  [
    "warning aap/missing-identity /agent_id",
    ({ identities, contracts }) => (identities.splice(0, 2), contracts.filter((one) => one.agent_id === "ash")),
  ],
  [
    "warning aap/missing-parent /parent_contract_id",
    ({ contracts }, n) => changed(contracts[n], { parent_contract_id: "ctr_nowherenowhere" }),
  ],
  [
    "warning aap/contract-reference /parent_contract_id",
    ({ contracts }, n) => changed(contracts[n], { parent_contract_id: "none" }),
  ],
  [
    "warning aap/match-target /outcome_result/match_id",
    ({ verifications }, n) => (changed(verifications[n]!.outcome_result, { match_id: "south" }), [verifications[n]]),
  ],
  [
    "warning aap/contract-bounds /within_contract_bounds",
    ({ verifications }) => changed(verifications.find(isWithin), { execution_time_ms: 7_200_001 }),
  ],
  [
    "warning aap/contract-bounds /within_contract_bounds",
    ({ contracts, verifications }) => {
      const at = verifications.findIndex(isWithin);
      contracts[at]!.trigger_conditions!.push({ condition: "The sky is clear", met: false });
      return [verifications[at]];
    },
  ],
  [
    "warning aap/reputation-count /total_verifications",
    ({ reputations }, n) => changed(reputations[n % 3], { total_verifications: 5 }),
  ],
];

function isWithin(one: Ledger["verifications"][number]) {
  return one.within_contract_bounds;
}

function changed(record: any, changes: object) {
  return [Object.assign(record, changes)];
}

function added(records: any[], index: number, changes: object) {
  records.push(reordered({ ...records[index], ...changes }));
  return [records[index], records.at(-1)];
}

describe("a generated ledger, in any order", () => {
  it("has nothing to complain of if it is honest, and its reputations are recomputed", () => {
    for (let seed = 0; seed < 20; seed++) {
      const random = randomNumbers(seed);
      const size = seed === 0 ? 3000 : 60;
      const { findings, totals } = audit(shuffled(parsePiece(honestLedger(size, random)), random), { now: NOW });
      expect(findings.map(({ message }) => message)).toEqual(Array(3).fill(expect.stringContaining("agree with")));
      expect(totals).toEqual({
        identities: 6,
        contracts: size,
        verifications: size,
        reputations: 3,
        uncheckedLinks: 0,
      });
    }
  });

  it.each(FAULTS)("gives just %s for the fault planted", (finding, plant) => {
    for (let seed = 0; seed < 10; seed++) {
      const random = randomNumbers(seed);
      const ledger = honestLedger(60, random);
      const culprits = plant(ledger, Math.floor(random() * 55));
      const records = shuffled(parsePiece(ledger), random);
      const found = complaints(records);
      expect(found.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`)).toEqual([finding]);
      expect(culprits).toContain(records[found[0]!.record!]);
    }
  });

  it("never throws, however a record is damaged", () => {
    const chain = [identity, contract, verification, reputation];
    const property = fc.property(mutations(chain), (record) => {
      expect(brief([...chain, record, null, 7])).not.toContain("core/unreadable");
    });
    fc.assert(property, { seed: SEED, numRuns: 1000 });
  });
});

describe("links", () => {
  it("point at the other record", () => {
    const [finding] = complaints([{ ...verification, agent_id: "other" }, contract]);
    expect(finding).toMatchObject({
      record: 0,
      expected: "frost-watch",
      others: [{ record: 1, pointer: "/agent_id" }],
    });
  });

  it("take a copy of a rival as a copy", () => {
    const rival = { ...contract, agent_version: "1.3.0" };
    expect(brief([contract, rival, rival, verification])).toEqual(["aap/duplicate-id", "aap/identical-copy"]);
  });

  it("do not ask for the verification of a contract that is still open", () => {
    expect(brief([contract], { now: Date.parse(contract.validity_window.expires_at) })).toEqual([]);
  });

  it("follow a cycle of any length", () => {
    const ring = Array.from({ length: 20_000 }, (_, index) =>
      contractNumber(index, { parent_contract_id: `ctr_${String((index + 1) % 20_000).padStart(12, "0")}` }),
    );
    const found = complaints(ring, { partial: true, now: Date.parse("2030-01-01") });
    expect(found.map(({ message }) => message)).toEqual([expect.stringContaining("20,000 contracts form a cycle")]);
  });
});

describe("a partial ledger says once how many links went unchecked", () => {
  const { contracts, verifications } = honestLedger(10, randomNumbers(1));

  it("but is not taken for one when all its contracts are gone", () => {
    expect(audit(verifications)).toMatchObject({ ok: false, findings: [{ rule: "aap/missing-contract" }] });
    expect(audit(verifications, { partial: true }).findings).toMatchObject([
      { rule: "aap/unchecked-links", severity: "info", actual: 10 },
    ]);
  });

  it("when told so, and still checks the links that it has", () => {
    const records = [...contracts.slice(0, 6), { ...verifications[5], agent_id: "other" }, ...verifications.slice(6)];
    const { findings } = audit(records, { partial: true });
    expect(findings).toMatchObject([{ rule: "aap/agent-mismatch" }, { rule: "aap/unchecked-links", actual: 5 + 4 }]);
  });

  it("and still knows an id that no contract could have", () => {
    const { findings } = audit([{ ...verification, contract_id: "17" }], { partial: true });
    expect(findings[0]!.rule).toBe("aap/contract-reference");
  });
});

describe.skipIf(!hasShared)("the standard's four examples", () => {
  it("audit together with no error and no warning, and the reputation is not recomputable", () => {
    const examples = ["reputation", "verification", "contract", "identity"].map(
      (name) => (readShared("schemas", `agentic-${name}.schema.json`) as any).examples[0],
    );
    expect(audit(examples).findings).toMatchObject([
      { severity: "info", message: expect.stringMatching(/^not recomputable/) },
    ]);
  });
});
