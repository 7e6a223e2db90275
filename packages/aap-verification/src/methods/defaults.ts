import { didYouMean, InputError, isObject, listOf, option, type OptionCheck, show } from "@crossfoot/core";
import { binnedCalibration, forecastCalibration } from "./calibration.js";
import { type Method, methodId, type Methods } from "./method.js";
import { brierOutcome } from "./outcome.js";
import { brierLowerBound, brierSkill, brierSpread, forecastSpread, meanEfficiency, windowLeft } from "./scores.js";

/**
 * Crossfoot's own choices, not the standard's. `settle` and `reputationOf` take others as `methods`.
 *
 * @example
 * const stability = { name: "flat", version: 1, summary: "always 1", score: () => 1 };
 * reputationOf(records, { agent: "frost-watch", tokenCost: 900, methods: { stability } });
 */
export const defaultMethods: Readonly<Methods> = {
  outcome: brierOutcome,
  calibration: forecastCalibration,
  reputation: brierSkill,
  timeEfficiency: windowLeft,
  stability: forecastSpread,
  agenticEfficiency: meanEfficiency,
};

export const METHOD_SETS: ReadonlyMap<string, Readonly<Methods>> = new Map([
  ["default", defaultMethods],
  ["v1", { ...defaultMethods, calibration: binnedCalibration, reputation: brierLowerBound, stability: brierSpread }],
]);

/** What each name changes: a whole set, or one method. */
export const BY_NAME: ReadonlyMap<string, Partial<Methods>> = new Map<string, Partial<Methods>>([
  ...METHOD_SETS,
  ...[...METHOD_SETS.values()]
    .flatMap((set) => Object.entries<Method>({ ...set }))
    .map(([role, method]) => [methodId(method), { [role]: method }] as const),
]);

/**
 * The default methods, with the named ones in their places. `v1` names all those of the first release.
 *
 * @example reputationOf(records, { agent: "frost-watch", methods: methodsNamed(["brier-lower-bound/1"]) });
 */
export function methodsNamed(names: readonly string[]): Methods {
  return names.reduce<Methods>((methods, name) => {
    const found = BY_NAME.get(name);
    if (found) return { ...methods, ...found };
    const known = [...BY_NAME.keys()];
    const hint = `The names are ${listOf(known)}.`;
    throw new InputError(`no method is named ${show(name)}${didYouMean(name, known)}`, {
      reason: "invalid-option",
      hint,
    });
  }, defaultMethods);
}

export function withDefaults(methods: Partial<Methods> = {}): Methods {
  const given = Object.entries<Method | undefined>(methods).filter(([, method]) => method !== undefined);
  return { ...defaultMethods, ...Object.fromEntries(given) };
}

const FUNCTION_OF: Readonly<Record<string, string>> = { outcome: "judge", calibration: "start" };

export const methodsOption: OptionCheck = option.is(
  `an object of methods under the keys ${listOf(Object.keys(defaultMethods), "or")}`,
  (value) => isObject(value) && Object.entries(value).every(([role, method]) => fitsRole(role, method)),
);

function fitsRole(role: string, method: unknown): boolean {
  if (method === undefined) return true;
  if (!Object.hasOwn(defaultMethods, role) || !isObject(method)) return false;
  return typeof method[FUNCTION_OF[role] ?? "score"] === "function";
}
