import { type Alias, isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar } from "yaml";
import { limit, numberRange, syntax } from "../check/core-rules.js";
import type { Finding } from "../check/finding.js";
import { isArray, isObject, type JsonObject, pointerKeys, pointerTo } from "../check/json.js";
import { LIMITS } from "../check/limits.js";
import type { RuleInfo } from "../check/rule.js";
import { countOf } from "../check/wording.js";
import { brokenRecord, type SourceRecord, type SourceText, type Span } from "./source.js";
import { duplicateKeyFault, textFault, TOO_DEEP } from "./text-faults.js";

/** Turns nodes into JSON values with every alias expanded, within a budget for the whole file. */
export class Conversion {
  private budget: number = LIMITS.yamlValues;
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly targets = new Map<Alias, ParsedNode | undefined>();
  private readonly visited = new Set<ParsedNode>();
  private faults: Finding[] = [];
  private fatal: Finding | undefined;
  private lostDigits = false;
  private keepsDigits = false;

  constructor(private readonly source: SourceText) {}

  get exhausted(): boolean {
    return this.budget < 0;
  }

  /** An anchor holds only within its own document. */
  startDocument(): void {
    this.anchors.clear();
    this.targets.clear();
    this.visited.clear();
  }

  record(root: ParsedNode): SourceRecord {
    this.faults = [];
    const { budget } = this;
    const value = this.convert(root, "", 0);
    const { fatal, faults, source } = this;
    const exact = this.lostDigits && !fatal ? this.convertExactly(root, budget) : value;
    [this.fatal, this.lostDigits] = [undefined, false];
    return fatal ? brokenRecord(source, fatal) : new YamlRecord(value, exact, faults, source, root);
  }

  /** A second pass over a record, on the budget that the first had. */
  private convertExactly(root: ParsedNode, budget: number): unknown {
    [this.budget, this.faults, this.keepsDigits] = [budget, [], true];
    const exact = this.convert(root, "", 0);
    this.keepsDigits = false;
    return exact;
  }

  private convert(node: ParsedNode | null, pointer: string, depth: number): unknown {
    if (node === null || this.fatal) return null;
    if (--this.budget < 0) {
      this.fail(limit, `its aliases expand this YAML past ${countOf(LIMITS.yamlValues, "value")}, the limit`, node);
      return null;
    }
    if (isAlias(node)) return this.convert(this.resolve(node), pointer, depth);
    if (node.anchor !== undefined && !this.visited.has(node)) {
      this.anchors.set(node.anchor, node);
      this.visited.add(node);
    }
    if (isScalar(node)) return this.scalar(node, pointer);
    if (depth >= LIMITS.nesting) this.fail(limit, `with its aliases, this YAML is ${TOO_DEEP}`, node);
    if (isSeq(node)) return node.items.map((item, index) => this.convert(item, pointerTo(pointer, index), depth + 1));
    const entries = new Map<string, unknown>();
    const seen = new Map<string, Span>();
    for (const { key: keyNode, value: valueNode } of node.items) {
      const key = keyOf(keyNode);
      const at = pointerTo(pointer, key);
      const first = seen.get(key);
      if (first) this.note(() => duplicateKeyFault(key, this.source, first, spanOf(keyNode), at));
      else seen.set(key, spanOf(keyNode));
      const value = this.convert(valueNode, at, depth + 1);
      const merged = key === "<<" ? mergeSources(value) : undefined;
      if (!merged) entries.set(key, value);
      for (const [name, member] of merged?.flatMap((object) => Object.entries(object)) ?? []) {
        if (!entries.has(name)) entries.set(name, member);
      }
    }
    return Object.fromEntries(entries);
  }

  /** An alias means the last anchor of its name before it, also when it is met again through another alias. */
  private resolve(alias: Alias.Parsed): ParsedNode | null {
    if (!this.targets.has(alias)) this.targets.set(alias, this.anchors.get(alias.source));
    const target = this.targets.get(alias);
    if (!target)
      this.fail(
        syntax,
        "no anchor of this name comes before the alias in its document; quote a string that starts with *",
        alias,
      );
    return target ?? null;
  }

  private scalar(node: Scalar.Parsed, pointer: string): unknown {
    if (typeof node.value === "number" && !Number.isFinite(node.value)) {
      const message = `YAML reads this as ${node.value}, which no record can hold; if it is text, put it in quotes`;
      this.note(() => textFault(numberRange, message, this.source, spanOf(node), pointer));
    }
    if (typeof node.value !== "number") return node.value;
    const isPadded = /^[-+]?0\d+$/.test(node.source);
    const isRounded = !Number.isSafeInteger(node.value) && /^([-+]?\d+|0x[\da-f]+|0o\d+)$/i.test(node.source);
    this.lostDigits ||= isPadded || isRounded;
    if (this.keepsDigits && isPadded) return node.source;
    return this.keepsDigits && isRounded ? BigInt(node.source) : node.value;
  }

  private note(fault: () => Finding): void {
    if (this.faults.length < LIMITS.faultsPerRecord) this.faults.push(fault());
  }

  private fail(rule: RuleInfo, message: string, node: ParsedNode): void {
    this.fatal ??= textFault(rule, message, this.source, spanOf(node));
  }
}

function mergeSources(value: unknown): readonly JsonObject[] | undefined {
  const sources = isArray(value) ? value : [value];
  return sources.every(isObject) ? sources : undefined;
}

function spanOf(node: ParsedNode): Span {
  return { start: node.range[0], end: node.range[1] };
}

function keyOf(node: ParsedNode): string {
  return isScalar(node) ? node.source : String(node);
}

class YamlRecord implements SourceRecord {
  constructor(
    readonly value: unknown,
    readonly exact: unknown,
    readonly faults: readonly Finding[],
    readonly source: SourceText,
    private readonly root: ParsedNode,
  ) {}

  /** A block has no opening bracket to point at, so its key stands for it. */
  span(pointer: string, atKey = false): Span {
    const { node, key } = this.find(pointer);
    const block = (isMap(node) || isSeq(node)) && !node.flow;
    return spanOf((atKey || block) && key ? key : node);
  }

  /** A value under an anchor may be a count somewhere else. */
  replaceable(pointer: string): Span | undefined {
    const { node, exact, anchored } = this.find(pointer);
    return exact && !anchored && isScalar(node) ? spanOf(node) : undefined;
  }

  private find(pointer: string): { node: ParsedNode; key: ParsedNode | undefined; exact: boolean; anchored: boolean } {
    let node = this.root;
    let key: ParsedNode | undefined;
    let anchored = node.anchor !== undefined;
    for (const name of pointerKeys(pointer)) {
      const pair = isMap(node) ? node.items.findLast((item) => keyOf(item.key) === name) : undefined;
      const member: ParsedNode | undefined = isSeq(node) ? node.items[Number(name)] : (pair?.value ?? pair?.key);
      if (!member) return { node, key, exact: false, anchored };
      [node, key] = [member, pair?.key];
      anchored ||= node.anchor !== undefined;
    }
    return { node, key, exact: true, anchored };
  }
}
