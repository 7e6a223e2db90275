import type { CheckOptions } from "./check.js";
import type { Finding, Remark } from "./finding.js";
import { findingOf, type RuleContext, type RuleInfo } from "./rule.js";

/** What the rules of a kind share while they check one record. */
export class RuleRun implements RuleContext {
  readonly findings: Finding[] = [];
  /** The index of the rule that is running. */
  current = 0;

  constructor(
    private readonly kind: string,
    private readonly rules: readonly RuleInfo[],
    private readonly options: CheckOptions | undefined,
  ) {}

  get parameters(): CheckOptions["parameters"] {
    return this.options?.parameters;
  }

  report(remark: Remark): void {
    const rule = this.rules[this.current];
    if (!rule) throw new Error("a rule reported after its check had returned");
    this.findings.push(findingOf(rule, this.kind, remark));
  }

  now(): number {
    return Number(this.options?.now ?? Date.now());
  }
}
