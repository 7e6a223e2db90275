import type { Remark } from "@crossfoot/core";
import type { UncheckedAdmission } from "../../check/decision.js";
import type { AttenuationOptions } from "../../check/rules/attenuation.js";
import type { LINKAGE_RELATIONS } from "../../wire/link.js";
import type { Dialect } from "../../wire/trust.js";

/** How one line of VATE's releases reads values and receipts. */
export interface Line extends Dialect {
  /** Ends the `version` of the index, the vocabulary, the SUT results and the three reports. */
  readonly date: "2026-07" | "2026-09";
  /** From 2026-09 on, which adds checks on cases, contexts, SUT results and bundles. */
  readonly isStrict: boolean;
  /** False where reports were written before they had artifact modes. */
  readonly requiresModes: boolean;
  readonly sameDigest: (a: unknown, b: unknown) => boolean;
  /** A number for which this line refuses a file that is valid JSON. */
  readonly findRoundedNumber: (value: unknown) => Remark | undefined;
  readonly shouldExecute: (receipt: UncheckedAdmission | undefined) => boolean;
  readonly relations: typeof LINKAGE_RELATIONS;
  readonly checkAttenuation: (attenuation: unknown, options: AttenuationOptions) => Remark[];
}

/** The `version` of a file on this line, such as `vate-sut-results-2026-07`. */
export function nameVersion<const Name extends string>(name: Name, { date }: Line): `vate-${Name}-${Line["date"]}` {
  return `vate-${name}-${date}`;
}
