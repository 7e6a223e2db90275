import { isMap, isScalar, isSeq, type ParsedNode } from "yaml";
import type { Finding } from "../check/finding.js";
import { pointerKeys } from "../check/json.js";
import type { SourceRecord, SourceText, Span } from "./source.js";

export function spanOf(node: ParsedNode): Span {
  return { start: node.range[0], end: node.range[1] };
}

export function keyOf(node: ParsedNode): string {
  return isScalar(node) ? node.source : String(node);
}

export class YamlRecord implements SourceRecord {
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
