import { isObject, type JsonObject } from "./json.js";
import { option, type OptionCheck, type OptionsOf, requireOptions } from "./options.js";
import type { RuleSettings } from "./settings.js";
import { findClosest } from "./suggest.js";

/** Plain data, so that it can cross to a worker thread. */
export interface CheckOptions extends OptionsOf<typeof checkOptionChecks> {}

const level = option.oneOf("off", "warning", "error");

/** For `requireOptions`, in an entry whose options extend `CheckOptions`. */
export const checkOptionChecks = {
  /** The present, for rules about the future. The clock by default. */
  now: option.time,
  /** Turns rules off, or changes their severity, by id. */
  rules: option.is<RuleSettings>(
    `an object that sets rule ids to ${level.wanted}`,
    (value) => isObject(value) && Object.values(value).every((one) => one === undefined || level.accepts(one)),
  ),
  /** What single standards take, under names that they document. */
  parameters: option.object,
};

const KEYS = Object.keys(checkOptionChecks);
/** The keys that reading adds to the options are known to be no slips. */
const KNOWN = new Map<string, OptionCheck>(
  Object.entries({ ...checkOptionChecks, kinds: option.any, as: option.any, file: option.any }),
);

/** A file's records all come with the same object. */
let lastAccepted: unknown;

/** Callers hand their own, wider options on to a kind, so an unknown key is refused only if it looks like a slip. */
export function requireCheckOptions(options: CheckOptions | undefined): void {
  // `records.map(check)` passes an index.
  if (options === lastAccepted || !isObject(options)) return;
  for (const key in options) {
    const value = (options as JsonObject)[key];
    if (value === undefined || KNOWN.get(key)?.accepts(value) || !findClosest(key, KEYS, true)) continue;
    requireOptions<CheckOptions>("check", { [key]: value }, checkOptionChecks);
  }
  lastAccepted = options;
}
