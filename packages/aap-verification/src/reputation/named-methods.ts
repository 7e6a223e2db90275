// A reputation record is closed but for its window, so that is where it names unusual methods.
import { isArray, type JsonObject } from "@crossfoot/core";
import { METHOD_SETS } from "../methods/defaults.js";
import { methodId, type Methods } from "../methods/method.js";
import type { Reputation } from "../schema/index.js";

const ROLES = ["reputation", "calibration", "timeEfficiency", "stability", "agenticEfficiency"] as const;

function idsOf(methods: Methods): string[] {
  return ROLES.map((role) => methodId(methods[role]));
}

/** What to add to the window: nothing for one of our whole sets, which `verify` knows by its scores. */
export function namingOf(methods: Methods): { methods?: string[] } {
  const ids = idsOf(methods);
  return [...METHOD_SETS.values()].some((set) => idsOf(set).join() === ids.join()) ? {} : { methods: ids };
}

export function methodsNamedIn({ verification_window: window = {} }: Reputation): string[] | undefined {
  const { methods } = window as JsonObject;
  return isArray(methods) && methods.every((name) => typeof name === "string") ? [...methods] : undefined;
}
