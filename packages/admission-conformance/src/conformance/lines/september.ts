import { readStrictTime } from "../../check/time.js";
import { correspondingContextFaults } from "../audit/correspondence.js";
import { addConsistencyChecks } from "../bundle/consistency.js";
import { envelopeFaults } from "../corpus/envelope.js";
import { allCitedFiles } from "../corpus/manifest.js";
import { withBindingFields } from "../reports/binding-fields.js";
import type { Line } from "./line.js";
import * as receipts from "./september-receipts.js";
import * as results from "./september-results.js";
import * as values from "./september-values.js";

/** The rules of the reference runner at v0.7.0. Releases from v0.4.0 on share its version strings. */
export const SEPTEMBER: Line = {
  date: "2026-09",
  requiresModes: true,
  readTime: readStrictTime,
  sameMember: values.sameTypedMember,
  sameDigest: values.sameDescriptor,
  fileFault: ({ value }) => values.roundedNumberFault(value),
  shouldExecute: receipts.shouldExecute,
  relations: receipts.RELATIONS,
  attenuationFaults: receipts.attenuationFaults,
  absenceHolds: false,
  caseFaults: envelopeFaults,
  runsMalformedCorpus: false,
  citedFiles: allCitedFiles,
  watchesIndex: true,
  contextFaults: correspondingContextFaults,
  receiptFaults: receipts.receiptFaults,
  identityFaults: results.identityFaults,
  checksUnneededFields: true,
  linksGeneratedPair: () => true,
  finishComparison: results.finishComparison,
  finishReport: withBindingFields,
  addBundleChecks: addConsistencyChecks,
};
