import { defineStandard } from "@crossfoot/core";
import { starterKind } from "./kinds/starter.js";

export type { Starter } from "./schema/index.js";
export { starterKind };

/**
 * Checks a starter submission: a verifier's answers to up to three cases.
 *
 * @example
 * const result = checkStarter(JSON.parse(text));
 * for (const { pointer, message } of result.findings) console.log(pointer, message);
 */
export const checkStarter = starterKind.check;

export const standard = defineStandard({ id: "vate", title: "VATE", kinds: [starterKind] });
