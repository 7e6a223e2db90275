import { limit, numberRange, syntax } from "../check/core-rules.js";
import type { Finding } from "../check/finding.js";
import { isArray, isObject, type JsonObject, pointerKeys, pointerTo } from "../check/json.js";
import { inMebibytes, LIMITS } from "../check/limits.js";
import type { RuleInfo } from "../check/rule.js";
import { formatCount } from "../check/wording.js";
import { toBrokenRecord, type SourceRecord, type SourceText, type Span } from "./source.js";
import { describeDuplicateKey, createTextFault, TOO_DEEP } from "./text-faults.js";
import type { parseCarefully, YamlFault } from "./yaml-careful.js";
import { parseQuickly, type YamlNode } from "./yaml-quick.js";

const TOO_LARGE = `this YAML is larger than ${inMebibytes(LIMITS.yamlSize)}, the limit; JSON Lines has none`;
const GROUP_SIZE = 64 * 1024;
const DOCUMENT_START = /^(?=---(?:\s|$))/m;
const TOO_MANY = `this YAML has more than ${formatCount(LIMITS.yamlDocuments, "document")}, the limit; use JSON Lines`;
const NO_ANCHOR = "no anchor of this name comes before the alias in its document; quote a string that starts with *";

/** The records of a YAML text: one for each document, or for each item of a document that is a list. */
export async function readYaml(source: SourceText): Promise<Iterable<SourceRecord>> {
  if (source.text.length > LIMITS.yamlSize) return [refuse(source, limit, TOO_LARGE, 0)];
  // Neither parser takes a lone CR for a line end. The replacement keeps every offset.
  const text = source.text.replace(/\r(?!\n)/g, "\n");
  const parts = text.split(DOCUMENT_START, LIMITS.yamlDocuments + 1);
  if (parts.length > LIMITS.yamlDocuments) return [refuse(source, limit, TOO_MANY, 0)];
  // Loading the careful parser takes longer than reading a plan or a config file.
  const roots = text.length <= GROUP_SIZE ? parseTogether(text, 0) : undefined;
  return convertRoots(roots ?? parseParts(parts, (await import("./yaml-careful.js")).parseCarefully), source);
}

function refuse(source: SourceText, rule: RuleInfo, message: string, start: number): SourceRecord {
  return toBrokenRecord(source, createTextFault(rule, message, source, { start, end: start + 1 }));
}

/** A directive belongs to the part after its own. */
function parseTogether(text: string, offset: number): YamlNode[] | undefined {
  return /^%/m.test(text) ? undefined : parseQuickly(text, offset);
}

/** The root of each document, or its first fault. */
function* parseParts(parts: readonly string[], careful: typeof parseCarefully): Generator<YamlNode | YamlFault, void> {
  let offset = 0;
  for (const group of groupParts(parts)) {
    const together = group.length > 1 ? parseTogether(group.join(""), offset) : undefined;
    yield* together ?? [];
    for (const part of group) {
      if (!together) yield* parseQuickly(part, offset) ?? careful(part, offset);
      offset += part.length;
    }
  }
}

/** After some calls, each call of js-yaml gives its state a new layout, which halves its speed. So it gets few. */
function groupParts(parts: readonly string[]): string[][] {
  const groups: string[][] = [];
  let size = Infinity;
  for (const part of parts) {
    size += part.length;
    if (size <= GROUP_SIZE) groups.at(-1)?.push(part);
    else {
      groups.push([part]);
      size = part.length;
    }
  }
  return groups;
}

/** Nothing follows a fault of a limit. */
function* convertRoots(roots: Iterable<YamlNode | YamlFault>, source: SourceText): Generator<SourceRecord, void> {
  const conversion = new Conversion(source);
  for (const root of roots) {
    conversion.startDocument();
    if (root.type === "fault") {
      yield refuse(source, root.rule, root.message, root.start);
      if (root.rule === limit) return;
    } else if (root.type !== "scalar" || root.value !== null) {
      for (const node of root.type === "list" ? root.children : [root]) {
        yield conversion.record(node);
        if (conversion.exhausted) return;
      }
    }
  }
}

/** Turns nodes into JSON values with every alias expanded, within a budget for the whole file. */
class Conversion {
  private budget: number = LIMITS.yamlValues;
  private readonly anchors = new Map<string, YamlNode>();
  private readonly targets = new Map<YamlNode, YamlNode | undefined>();
  private readonly visited = new Set<YamlNode>();
  private readonly path: (string | number)[] = [];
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

  record(root: YamlNode): SourceRecord {
    this.faults = [];
    const { budget } = this;
    const value = this.convert(root);
    const { fatal, faults, source } = this;
    const exact = this.lostDigits && !fatal ? this.convertExactly(root, budget) : value;
    [this.fatal, this.lostDigits] = [undefined, false];
    return fatal ? toBrokenRecord(source, fatal) : new YamlRecord(value, exact, faults, source, root);
  }

  /** A second pass over a record, on the budget that the first had. */
  private convertExactly(root: YamlNode, budget: number): unknown {
    [this.budget, this.faults, this.keepsDigits] = [budget, [], true];
    const exact = this.convert(root);
    this.keepsDigits = false;
    return exact;
  }

  private convert(node: YamlNode | undefined): unknown {
    if (!node || this.fatal) return null;
    if (--this.budget < 0) {
      return this.fail(
        limit,
        `this YAML goes past ${formatCount(LIMITS.yamlValues, "value")} here, the limit; an alias counts as all that it stands for`,
        node,
      );
    }
    if (node.type === "alias") return this.convert(this.resolve(node));
    if (node.anchor !== undefined && !this.visited.has(node)) {
      this.anchors.set(node.anchor, node);
      this.visited.add(node);
    }
    if (node.type === "scalar")
      return typeof node.value === "number" ? this.convertNumber(node, node.value) : node.value;
    if (this.path.length >= LIMITS.nesting) return this.fail(limit, `with its aliases, this YAML is ${TOO_DEEP}`, node);
    return node.type === "map"
      ? this.convertMap(node)
      : node.children.map((item, index) => this.convertAt(index, item));
  }

  private convertAt(key: string | number, node: YamlNode | undefined): unknown {
    this.path.push(key);
    const value = this.convert(node);
    this.path.pop();
    return value;
  }

  private convertMap({ children }: YamlNode): JsonObject {
    const object: JsonObject = {};
    const seen = new Map<string, Span>();
    for (let at = 0, key; (key = children[at]); at += 2) {
      const { text: name, start, end } = key;
      const first = seen.get(name);
      if (first)
        this.note((pointer) =>
          describeDuplicateKey(name, this.source, first, { start, end }, pointerTo(pointer, name)),
        );
      else seen.set(name, key);
      const value = this.convertAt(name, children[at + 1]);
      const merged = name === "<<" ? findMergeSources(value) : undefined;
      if (merged) mergeInto(object, merged);
      else setMember(object, name, value);
    }
    return object;
  }

  /** An alias means the last anchor of its name before it, also when it is met again through another alias. */
  private resolve(alias: YamlNode): YamlNode | undefined {
    if (!this.targets.has(alias)) this.targets.set(alias, this.anchors.get(alias.text));
    const target = this.targets.get(alias);
    if (!target) this.fail(syntax, NO_ANCHOR, alias);
    return target;
  }

  private convertNumber(node: YamlNode, value: number): unknown {
    if (!Number.isFinite(value)) {
      const message = `YAML reads this as ${value}, which no record can hold; if it is text, put it in quotes`;
      this.note((pointer) => createTextFault(numberRange, message, this.source, node, pointer));
    }
    const isPadded = /^[-+]?0\d+$/.test(node.text);
    const isRounded = Math.abs(value) > Number.MAX_SAFE_INTEGER && /^([-+]?\d+|0x[\da-f]+|0o\d+)$/i.test(node.text);
    this.lostDigits ||= isPadded || isRounded;
    if (this.keepsDigits && isPadded) return node.text;
    return this.keepsDigits && isRounded ? BigInt(node.text) : value;
  }

  private note(fault: (pointer: string) => Finding): void {
    if (this.faults.length < LIMITS.faultsPerRecord) this.faults.push(fault(this.path.reduce<string>(pointerTo, "")));
  }

  private fail(rule: RuleInfo, message: string, node: YamlNode): null {
    this.fatal ??= createTextFault(rule, message, this.source, node);
    return null;
  }
}

function findMergeSources(value: unknown): readonly JsonObject[] | undefined {
  const sources = isArray(value) ? value : [value];
  return sources.every(isObject) ? sources : undefined;
}

function mergeInto(object: JsonObject, sources: readonly JsonObject[]): void {
  for (const [name, member] of sources.flatMap((source) => Object.entries(source))) {
    if (!Object.hasOwn(object, name)) setMember(object, name, member);
  }
}

/** Assigning to `__proto__` would change the object's prototype. */
function setMember(object: JsonObject, name: string, value: unknown): void {
  if (name !== "__proto__") object[name] = value;
  else Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
}

class YamlRecord implements SourceRecord {
  constructor(
    readonly value: unknown,
    readonly exact: unknown,
    readonly faults: readonly Finding[],
    readonly source: SourceText,
    private readonly root: YamlNode,
  ) {}

  /** A block has no opening bracket to point at, and a value that is left out has no text, so its key stands for it. */
  span(pointer: string, atKey = false): Span {
    const { node, key } = this.find(pointer);
    const { start, end } = (atKey || node.isBlock || node.start === node.end) && key ? key : node;
    return { start, end };
  }

  /** A value under an anchor may be a count somewhere else. */
  replaceable(pointer: string): Span | undefined {
    const { node, exact, anchored } = this.find(pointer);
    return exact && !anchored && node.type === "scalar" && node.text !== "" ? node : undefined;
  }

  private find(pointer: string): { node: YamlNode; key: YamlNode | undefined; exact: boolean; anchored: boolean } {
    let node = this.root;
    let key: YamlNode | undefined;
    let anchored = node.anchor !== undefined;
    for (const name of pointerKeys(pointer)) {
      const { type, children } = node;
      const keyAt = type === "map" ? children.findLastIndex(({ text }, at) => at % 2 === 0 && text === name) : -1;
      const member = type === "list" ? children[Number(name)] : keyAt >= 0 && children[keyAt + 1];
      if (!member) return { node, key, exact: false, anchored };
      [node, key] = [member, children[keyAt]];
      anchored ||= node.anchor !== undefined;
    }
    return { node, key, exact: true, anchored };
  }
}
