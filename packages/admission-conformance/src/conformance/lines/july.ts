import { sameMember, sameValue } from "../../check/canonical/equal.js";
import { attenuationFaults } from "../../check/rules/attenuation.js";
import { shouldExecute } from "../../check/decision.js";
import { LINKAGE_RELATIONS } from "../../wire/linkage.js";
import { statedContextFaults } from "../audit/context-checks.js";
import { implementationWarnings } from "../blind-spots/results.js";
import { readIsoTime } from "../corpus/iso-time.js";
import { citedFiles } from "../corpus/manifest.js";
import type { Line } from "./line.js";

/** The rules of the reference runner at commit 8621d6f, the last of the 2026-07 line. */
export const JULY: Line = {
  date: "2026-07",
  requiresModes: true,
  readTime: readIsoTime,
  sameMember,
  sameDigest: sameValue,
  fileFault: () => undefined,
  shouldExecute,
  relations: LINKAGE_RELATIONS,
  attenuationFaults,
  absenceHolds: true,
  caseFaults: () => [],
  runsMalformedCorpus: true,
  citedFiles,
  watchesIndex: false,
  contextFaults: statedContextFaults,
  receiptFaults: () => [],
  identityFaults: implementationWarnings,
  checksUnneededFields: false,
  linksGeneratedPair: ({ category }) => category === "linkage",
  finishComparison: (judged) => judged,
  finishReport: (report) => report,
  addBundleChecks: () => undefined,
};

/** Releases v0.3.1 and v0.3.2. */
export const EARLY_JULY: Line = { ...JULY, requiresModes: false };

const OPEN_AT_FIRST = /\/effective_constraints\/(approval|max_amount_usd|resource)(\/|$)/;

/** Release v0.3.0, which took any `approval` and the older names of two constraints. */
export const FIRST_JULY: Line = {
  ...EARLY_JULY,
  attenuationFaults: (attenuation, options) =>
    attenuationFaults(attenuation, options).filter(({ pointer }) => !OPEN_AT_FIRST.test(pointer)),
};
