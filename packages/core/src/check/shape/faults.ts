import { limit, missingKey, misspeltKey, unknownKey, wrongValue } from "../core-rules.js";
import { type Finding, hasErrors, type Remark } from "../finding.js";
import { isArray, isObject, type JsonObject, pointerKeys, pointerTo } from "../json.js";
import { LIMITS } from "../limits.js";
import { findingOf, type RuleInfo } from "../rule.js";
import { closest } from "../suggest.js";
import { countOf, listOf, show } from "../wording.js";
import { firstRepeat, misspelling } from "./runtime.js";
import type { JsonSchema } from "./schema.js";
import { hasType, typeFault, type ValueFault, valueFault } from "./value-faults.js";

/** Says in words how a value departs from a schema. This is the plain path: `Shape.fits` is the fast one. */
export function shapeFaults(schema: JsonSchema, value: unknown, kind: string): Finding[] {
  const walk = new Walk(kind);
  walk.visit(schema, value, "");
  if (!walk.cutShort) return walk.findings;
  const message = `there are more faults of shape than the ${LIMITS.faultsPerRecord} listed`;
  return [...walk.findings, findingOf(limit, kind, { pointer: "", message })];
}

class Walk {
  readonly findings: Finding[] = [];
  cutShort = false;

  constructor(private readonly kind: string) {}

  visit(schema: JsonSchema, value: unknown, pointer: string): void {
    if (this.cutShort) return;
    const fault = valueFault(schema, value);
    if (fault) return this.reportValue(fault, value, pointer);
    if (isArray(value)) this.visitArray(schema, value, pointer);
    else if (isObject(value)) this.visitObject(schema, value, pointer);
    this.visitConditions(schema, value, pointer);
  }

  private visitArray(schema: JsonSchema, items: readonly unknown[], pointer: string): void {
    const { minItems = 0, maxItems = Infinity, prefixItems = [] } = schema;
    if (items.length < minItems || items.length > maxItems) {
      let wanted = items.length < minItems ? `needs at least ${minItems}` : `may have at most ${maxItems}`;
      if (minItems === maxItems) wanted = `needs exactly ${minItems}`;
      const splitDecimals = items.length === 2 * maxItems && items.every(Number.isInteger);
      const advice = splitDecimals ? " (write a decimal point, not a decimal comma)" : "";
      const message = `${nameOf(pointer)} has ${countOf(items.length, "item")}; it ${wanted}${advice}`;
      this.report(wrongValue, { pointer, message });
    }
    for (let index = 0; index < items.length && !this.cutShort; index++) {
      const itemSchema = prefixItems[index] ?? schema.items;
      if (itemSchema) this.visit(itemSchema, items[index], pointerTo(pointer, index));
    }
    const repeat = schema.uniqueItems ? firstRepeat(items) : -1;
    if (repeat >= 0) {
      const message = `${nameOf(pointer)} lists ${show(items[repeat])} twice`;
      this.report(wrongValue, { pointer: pointerTo(pointer, repeat), message });
    }
  }

  private visitObject(schema: JsonSchema, object: JsonObject, pointer: string): void {
    const { properties = {}, additionalProperties = true, minProperties = 0 } = schema;
    const missing = new Set(schema.required?.filter((key) => object[key] === undefined));
    const keys = Object.keys(object);
    for (const key of keys) {
      if (this.cutShort) return;
      const at = pointerTo(pointer, key);
      const nameFault = schema.propertyNames && keyFault(schema.propertyNames, key);
      if (nameFault) this.report(wrongValue, { pointer: at, atKey: true, message: `the key ${nameFault.predicate}` });
      const known = Object.hasOwn(properties, key) ? properties[key] : undefined;
      if (known) {
        if (object[key] !== undefined) this.visit(known, object[key], at);
      } else if (typeof additionalProperties === "object") this.visit(additionalProperties, object[key], at);
      else this.visitExtraKey(schema, object, key, at, missing);
    }
    for (const key of missing) {
      this.report(missingKey, { pointer, message: `${nameOf(pointer)} lacks the required key ${show(key)}` });
    }
    if (keys.length < minProperties) {
      const message = `${nameOf(pointer)} needs at least ${countOf(minProperties, "key")}`;
      this.report(wrongValue, { pointer, message });
    }
  }

  /** A misspelt required key is one mistake, so it is struck from `missing`. */
  private visitExtraKey(schema: JsonSchema, object: JsonObject, key: string, at: string, missing: Set<string>): void {
    const known = Object.keys(schema.properties ?? {});
    const closed = schema.additionalProperties === false;
    const absent = known.filter((name) => object[name] === undefined);
    const meant = closed ? closest(key, absent) : (misspelling(key, object, known) ?? closest(key, [...missing]));
    const remark = { pointer: at, atKey: true, expected: meant, actual: key } as const;
    if (meant === undefined) {
      const others = absent.length > 0 ? `; the unused ones are ${listOf(absent)}` : "";
      if (closed) this.report(unknownKey, { pointer: at, atKey: true, message: `unknown key ${show(key)}${others}` });
    } else if (missing.delete(meant)) {
      const message = `unknown key ${show(key)}; did you mean ${show(meant)}, which is required?`;
      this.report(closed ? unknownKey : missingKey, { ...remark, message });
    } else if (closed) {
      this.report(unknownKey, { ...remark, message: `unknown key ${show(key)}; did you mean ${show(meant)}?` });
    } else {
      const message = `unknown key ${show(key)} will be ignored; did you mean ${show(meant)}?`;
      this.report(misspeltKey, { ...remark, message });
    }
  }

  private visitConditions(schema: JsonSchema, value: unknown, pointer: string): void {
    for (const part of schema.allOf ?? []) this.adopt(this.trial(part, value, pointer));
    if (schema.anyOf) this.visitAlternatives(schema.anyOf, value, pointer);
    if (schema.not && !hasErrors(this.trial(schema.not, value, pointer))) {
      const keys = schema.not.required?.map(show);
      const fault = keys ? `must not have ${listOf(keys)}` : `must not be ${show(value)}`;
      this.report(wrongValue, { pointer, message: `${nameOf(pointer)} ${fault} here` });
    }
    if (schema.if) {
      const branch = hasErrors(this.trial(schema.if, value, pointer)) ? schema.else : schema.then;
      if (branch) this.adopt(this.trial(branch, value, pointer));
    }
  }

  /** Reports against the alternative that the value comes nearest to. */
  private visitAlternatives(alternatives: readonly JsonSchema[], value: unknown, pointer: string): void {
    const ofItsType = alternatives.filter(({ type }) => !type || [type].flat().some((one) => hasType(value, one)));
    const trials = ofItsType.map((alternative) => this.trial(alternative, value, pointer));
    if (!trials.every(hasErrors)) return;
    const nearest = trials.sort((a, b) => a.length - b.length)[0];
    if (nearest) return this.adopt(nearest);
    const types = [...new Set(alternatives.flatMap(({ type }) => type ?? []))];
    this.reportValue(typeFault(types, value), value, pointer);
  }

  private trial(schema: JsonSchema, value: unknown, pointer: string): Finding[] {
    const walk = new Walk(this.kind);
    walk.visit(schema, value, pointer);
    return walk.findings;
  }

  /** A condition restates part of the schema: only its errors count, and only those not yet named. */
  private adopt(findings: readonly Finding[]): void {
    for (const finding of findings) {
      const named = this.findings.some(
        ({ severity, pointer, message }) =>
          severity === "error" &&
          pointer === finding.pointer &&
          (finding.rule !== missingKey.id || message === finding.message),
      );
      if (finding.severity === "error" && !named) this.add(finding);
    }
  }

  private reportValue({ rule, predicate, expected }: ValueFault, value: unknown, pointer: string): void {
    const quotable =
      typeof value === "string" ? value.length <= 200 : typeof value === "boolean" || Number.isFinite(value);
    this.report(rule, {
      pointer,
      message: `${nameOf(pointer)} ${predicate}`,
      ...(expected !== undefined && { expected }),
      ...(quotable && { actual: value }),
    });
  }

  private report(rule: RuleInfo, remark: Remark): void {
    this.add(findingOf(rule, this.kind, remark));
  }

  /** Surplus warnings are dropped without ending the walk: they must not turn a valid record into an error. */
  private add(finding: Finding): void {
    if (this.findings.length < LIMITS.faultsPerRecord) this.findings.push(finding);
    else if (finding.severity !== "error") return;
    else if (hasErrors(this.findings)) this.cutShort = true;
    else this.findings.push(finding);
  }
}

/** A key must fit its schema and one of that schema's alternatives, if it has any. */
function keyFault(schema: JsonSchema, key: string): ValueFault | undefined {
  const faults = schema.anyOf?.map((alternative) => keyFault(alternative, key)) ?? [];
  return valueFault(schema, key) ?? (faults.includes(undefined) ? undefined : faults[0]);
}

/** `score`, `ci95[1]` or "the record". */
function nameOf(pointer: string): string {
  const [last, parent] = pointerKeys(pointer).reverse();
  if (last === undefined) return "the record";
  if (/^\d+$/.test(last)) return `${parent ?? ""}[${last}]`;
  return /^[\w$-]{1,80}$/.test(last) ? last : show(last);
}
