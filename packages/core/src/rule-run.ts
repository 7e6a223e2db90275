import type { CheckOptions } from "./check.js";
import type { Finding, Remark } from "./finding.js";
import { findingOf, type RuleContext, type RuleInfo } from "./rule.js";

/** What the rules of a kind share while they check one record. */
export class RuleRun implements RuleContext {
  // Declared only, and set in the constructor: class fields would be defined first and then set again.
  declare readonly findings: Finding[];
  declare readonly parameters: CheckOptions["parameters"];
  /** The index of the rule that is running. */
  declare current: number;
  declare private readonly kind: string;
  declare private readonly rules: readonly RuleInfo[];
  declare private readonly time: CheckOptions["now"];

  constructor(kind: string, rules: readonly RuleInfo[], options: CheckOptions | undefined) {
    this.findings = [];
    this.parameters = options?.parameters;
    this.current = 0;
    this.kind = kind;
    this.rules = rules;
    this.time = options?.now;
  }

  report(remark: Remark): void {
    const rule = this.rules[this.current];
    if (!rule) throw new Error("a rule reported after its check had returned");
    this.findings.push(findingOf(rule, this.kind, remark));
  }

  now(): number {
    return Number(this.time ?? Date.now());
  }
}
