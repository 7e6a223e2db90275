import { coreRules } from "./core-rules.js";
import { InputError } from "./errors.js";
import type { Finding } from "./finding.js";
import type { RuleInfo } from "./rule.js";
import { findClosest, didYouMean } from "./suggest.js";
import { show } from "./wording.js";

const reason = "invalid-option";

/** By rule id: silence a warning or a note, or make it count for more. Errors cannot be changed. */
export type RuleSettings = Readonly<Record<string, "off" | "warning" | "error">>;

/** The finding as a team's settings have it, or `undefined` if they turn it off. */
export function applySettings(finding: Finding, settings: RuleSettings | undefined): Finding | undefined {
  const setting = settings?.[finding.rule];
  if (setting === undefined || finding.severity === "error") return finding;
  return setting === "off" ? undefined : { ...finding, severity: setting };
}

/** Throws an `InputError` for an unknown rule id or level, and for an attempt to soften an error. */
export function parseSettings(given: Readonly<Record<string, unknown>>, rules: readonly RuleInfo[]): RuleSettings {
  const settings: Record<string, RuleSettings[string]> = {};
  for (const [id, level] of Object.entries(given)) {
    const rule = findRule(id, rules);
    if (level !== "off" && level !== "warning" && level !== "error") {
      throw new InputError(`${id} is set to ${show(level)}; use "off", "warning" or "error"`, { reason });
    }
    if (rule.severity === "error" && level !== "error") {
      throw new InputError(`${id} is an error by its standard or by arithmetic, so it cannot be set to "${level}"`, {
        reason,
      });
    }
    settings[id] = level;
  }
  return settings;
}

/** Refuses an id that is meant for this standard or core, and is not theirs. One set of settings may serve all standards. */
export function requireKnownRules(settings: RuleSettings, standard: string, rules: readonly RuleInfo[]): void {
  for (const id of Object.keys(settings)) {
    const [prefix = "", name] = id.split("/");
    if (name === undefined || findClosest(prefix, [standard, "core"])) findRule(id, [...coreRules, ...rules]);
  }
}

/** Throws an `InputError`, with a suggestion, if there is no such rule. */
export function findRule(id: string, rules: readonly RuleInfo[]): RuleInfo {
  const rule = rules.find((candidate) => candidate.id === id);
  if (rule) return rule;
  const ids = rules.map((candidate) => candidate.id);
  const sameName = ids.filter((candidate) => candidate.endsWith(`/${id.slice(id.indexOf("/") + 1)}`));
  const hint = sameName.length > 0 ? `; did you mean ${sameName.map(show).join(" or ")}?` : didYouMean(id, ids);
  throw new InputError(`there is no rule ${show(id)}${hint}`, { reason, hint: "`crossfoot rules` lists them." });
}
