import type { Field } from "../body/fields.js";
import { decodedOffsets } from "../body/leaves.js";

type ToText = (offset: number, isEnd: boolean) => number;

/** Finds a request's fields by pointer. What it works out for one span is kept for the next, since there may be thousands. */
export class FieldIndex {
  private byAncestor: Map<string, Field[]> | undefined;
  private offsets: Map<Field, ToText> | undefined;

  constructor(readonly fields: readonly Field[]) {}

  /** The fields at or under a pointer. */
  under(pointer: string): readonly Field[] {
    return pointer === "" ? this.fields : ((this.byAncestor ??= this.index()).get(pointer) ?? []);
  }

  /** The field at a pointer, or the one that the pointer leads into. */
  around(pointer: string): Field | undefined {
    const ancestors = ancestorsOf(pointer);
    return ancestors.map((ancestor) => this.under(ancestor)[0]).find((field, at) => field?.pointer === ancestors[at]);
  }

  /** Turns an offset in a field's `raw` into one in its `text`. */
  toText(field: Field): ToText {
    if (field.form === "text") return (offset) => offset;
    const known = (this.offsets ??= new Map<Field, ToText>()).get(field) ?? decodedOffsets(field.raw);
    this.offsets.set(field, known);
    return known;
  }

  private index(): Map<string, Field[]> {
    const index = new Map<string, Field[]>();
    for (const field of this.fields) {
      for (const ancestor of ancestorsOf(field.pointer))
        if (!index.get(ancestor)?.push(field)) index.set(ancestor, [field]);
    }
    return index;
  }
}

function ancestorsOf(pointer: string): string[] {
  return Array.from(pointer.matchAll(/\/[^/]*/g), ({ 0: step, index }) => pointer.slice(0, index + step.length));
}
