import { limit, missingKey, misspeltKey, unknownKey, wrongValue } from "../core-rules.js";
import { type Finding, hasErrors, type Remark } from "../finding.js";
import { isArray, isObject, type JsonObject, pointerTo } from "../json.js";
import { LIMITS } from "../limits.js";
import { findingOf, type RuleInfo } from "../rule.js";
import { findClosest } from "../suggest.js";
import { formatCount, formatList, show } from "../wording.js";
import { findFirstRepeat } from "./runtime.js";
import { type JsonSchema, listParts, type Shape } from "./schema.js";
import { hasAnyType, listTypes, describeWrongType, type ValueFault, findValueFault } from "./value-faults.js";

/** The generated test of each part of a schema that has one. */
type Tests = ReadonlyMap<object, ((value: unknown) => boolean) | undefined>;

const testsBySchema = new WeakMap<JsonSchema, Tests>();

/** Says in words how a value that does not fit departs from a schema. This is the plain path: `Shape.fits` is the fast one. */
export function findShapeFaults(shape: Pick<Shape, "schema" | "parts">, value: unknown, kind: string): Finding[] {
  const { schema, parts } = shape;
  let tests = testsBySchema.get(schema);
  if (!tests) testsBySchema.set(schema, (tests = new Map(listParts(schema).map((part, at) => [part, parts?.[at]]))));
  const walk = new Walk(kind, tests, []);
  walk.search(schema, value);
  if (!walk.cutShort) return walk.findings;
  const message = `there are more faults of shape than the ${LIMITS.faultsPerRecord} listed`;
  return [...walk.findings, findingOf(limit, kind, { pointer: "", message })];
}

type Path = (string | number)[];

class Walk {
  readonly findings: Finding[] = [];
  cutShort = false;

  /** `path` leads to the value that is being visited. It becomes a pointer only for a fault. */
  constructor(
    private readonly kind: string,
    private readonly tests: Tests,
    private readonly path: Path,
  ) {}

  /** Undefined if only a search can tell. */
  private fits(schema: JsonSchema, value: unknown): boolean | undefined {
    return this.tests.get(schema)?.(value);
  }

  search(schema: JsonSchema, value: unknown): void {
    const fault = findValueFault(schema, value);
    if (fault) return this.reportValue(fault, value);
    if (isArray(value)) this.visitArray(schema, value);
    else if (isObject(value)) this.visitObject(schema, value);
    this.visitConditions(schema, value);
  }

  private visitMember(schema: JsonSchema, value: unknown, key: string | number): void {
    if (this.cutShort || this.fits(schema, value)) return;
    this.path.push(key);
    this.search(schema, value);
    this.path.pop();
  }

  private visitArray(schema: JsonSchema, items: readonly unknown[]): void {
    const { minItems = 0, maxItems = Infinity, uniqueItems } = schema;
    if (items.length < minItems || items.length > maxItems) {
      let wanted = items.length < minItems ? `needs at least ${minItems}` : `may have at most ${maxItems}`;
      if (minItems === maxItems) wanted = `needs exactly ${minItems}`;
      const splitDecimals = items.length === 2 * maxItems && items.every(Number.isInteger);
      const advice = splitDecimals ? " (write a decimal point, not a decimal comma)" : "";
      this.reportHere(wrongValue, `has ${formatCount(items.length, "item")}; it ${wanted}${advice}`);
    }
    for (let index = 0; index < items.length && !this.cutShort; index++) {
      const itemSchema = schema.prefixItems?.[index] ?? schema.items;
      if (itemSchema) this.visitMember(itemSchema, items[index], index);
    }
    const repeat = uniqueItems ? findFirstRepeat(items) : -1;
    if (repeat >= 0) {
      const message = `${describePath(this.path)} lists ${show(items[repeat])} twice`;
      this.report(wrongValue, { pointer: pointerTo(this.pointer(), repeat), message });
    }
  }

  private visitObject(schema: JsonSchema, object: JsonObject): void {
    const { properties = {}, required = [], additionalProperties, propertyNames, minProperties = 0 } = schema;
    const missing = required.filter((key) => object[key] === undefined);
    let keys = 0;
    for (const key in object) {
      if (this.cutShort) return;
      const member = object[key];
      keys++;
      const nameFault = propertyNames && findKeyFault(propertyNames, key);
      if (nameFault) {
        const pointer = pointerTo(this.pointer(), key);
        this.report(wrongValue, { pointer, atKey: true, message: `the key ${nameFault.predicate}` });
      }
      const known = Object.hasOwn(properties, key) ? properties[key] : undefined;
      if (known) {
        if (member !== undefined) this.visitMember(known, member, key);
      } else if (typeof additionalProperties === "object") this.visitMember(additionalProperties, member, key);
      else if (schema.properties ?? schema.required ?? additionalProperties === false)
        this.visitExtraKey(schema, object, key, missing);
    }
    for (const key of missing) this.reportHere(missingKey, `lacks the required key ${show(key)}`);
    if (keys < minProperties) this.reportHere(wrongValue, `needs at least ${formatCount(minProperties, "key")}`);
  }

  /** A misspelt required key is one mistake, so it is struck from `missing`. */
  private visitExtraKey(schema: JsonSchema, object: JsonObject, key: string, missing: string[]): void {
    const known = Object.keys(schema.properties ?? {});
    const at = pointerTo(this.pointer(), key);
    const closed = schema.additionalProperties === false;
    const absent = known.filter((name) => object[name] === undefined);
    const nearMiss = findClosest(key, known, true);
    const meant = closed
      ? findClosest(key, absent)
      : (absent.find((name) => name === nearMiss) ?? findClosest(key, missing));
    const remark = { pointer: at, atKey: true, expected: meant, actual: key } as const;
    if (meant === undefined) {
      const others = absent.length > 0 ? `; the unused ones are ${formatList(absent)}` : "";
      if (closed) this.report(unknownKey, { pointer: at, atKey: true, message: `unknown key ${show(key)}${others}` });
    } else if (missing.includes(meant)) {
      missing.splice(missing.indexOf(meant), 1);
      const message = `unknown key ${show(key)}; did you mean ${show(meant)}, which is required?`;
      this.report(closed ? unknownKey : missingKey, { ...remark, message });
    } else if (closed) {
      this.report(unknownKey, { ...remark, message: `unknown key ${show(key)}; did you mean ${show(meant)}?` });
    } else {
      const message = `unknown key ${show(key)} will be ignored; did you mean ${show(meant)}?`;
      this.report(misspeltKey, { ...remark, message });
    }
  }

  private visitConditions(schema: JsonSchema, value: unknown): void {
    const { allOf = [], anyOf, not, if: condition } = schema;
    for (const part of allOf) this.adopt(this.trial(part, value));
    if (anyOf) this.visitAlternatives(anyOf, value);
    if (not && !hasErrors(this.trial(not, value))) {
      const keys = not.required?.map(show);
      this.reportHere(wrongValue, `${keys ? `must not have ${formatList(keys)}` : `must not be ${show(value)}`} here`);
    }
    if (condition) {
      const holds = this.fits(condition, value) ?? !hasErrors(this.trial(condition, value));
      const branch = holds ? schema.then : schema.else;
      if (branch) this.adopt(this.trial(branch, value));
    }
  }

  /** Reports against the alternative that the value comes nearest to. */
  private visitAlternatives(alternatives: readonly JsonSchema[], value: unknown): void {
    if (alternatives.some((one) => this.fits(one, value))) return;
    const trials = alternatives.filter((one) => hasAnyType(value, listTypes(one))).map((one) => this.trial(one, value));
    if (!trials.every(hasErrors)) return;
    const nearest = trials.sort((a, b) => a.length - b.length)[0];
    if (nearest) return this.adopt(nearest);
    this.reportValue(describeWrongType([...new Set(alternatives.flatMap(listTypes))], value), value);
  }

  private trial(schema: JsonSchema, value: unknown): Finding[] {
    const walk = new Walk(this.kind, this.tests, this.path);
    if (!this.fits(schema, value)) walk.search(schema, value);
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

  private pointer(): string {
    return this.path.reduce<string>(pointerTo, "");
  }

  private reportValue({ rule, predicate, expected }: ValueFault, value: unknown): void {
    const quotable =
      typeof value === "string" ? value.length <= 200 : typeof value === "boolean" || Number.isFinite(value);
    const message = `${describePath(this.path)} ${predicate}`;
    this.report(rule, { pointer: this.pointer(), message, expected, actual: quotable ? value : undefined });
  }

  private reportHere(rule: RuleInfo, predicate: string): void {
    this.report(rule, { pointer: this.pointer(), message: `${describePath(this.path)} ${predicate}` });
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
function findKeyFault(schema: JsonSchema, key: string): ValueFault | undefined {
  const faults = schema.anyOf?.map((alternative) => findKeyFault(alternative, key)) ?? [];
  return findValueFault(schema, key) ?? (faults.includes(undefined) ? undefined : faults[0]);
}

/** `score`, `ci95[1]` or "the record". */
function describePath(path: Path): string {
  const last = path.at(-1);
  if (last === undefined) return "the record";
  if (typeof last === "string" && /^(?!\d+$)[\w$-]{1,80}$/.test(last)) return last;
  return typeof last === "number" || /^\d+$/.test(last) ? `${path.at(-2) ?? ""}[${last}]` : show(last);
}
