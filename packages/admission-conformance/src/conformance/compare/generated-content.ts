import { isArray, isObject, type JsonObject, pointerTo, type Remark, show } from "@crossfoot/core";
import type { Line } from "../lines/line.js";
import type { ReceiptName } from "./requirements.js";

const MOST_DIFFERENCES = 8;
const COMMON = ["version", "profile", "receipt_type", "issued_at"];

/** The fields that must equal the corpus receipt's, and the block of which only some must. */
const COMPARED = {
  admission_receipt: {
    fields: [...COMMON, "expires_at", "request", "subject", "evidence", "policy", "attenuation"],
    block: "decision",
    ofBlock: ["outcome", "reason_codes", "reason_visibility", "reason_withheld"],
  },
  post_execution_receipt: { fields: [...COMMON, "execution", "result"], block: "admission", ofBlock: ["decision"] },
};

/** Where a generated receipt says something other than the corpus's. */
export function contentFaults(
  name: ReceiptName,
  model: JsonObject,
  receipt: JsonObject,
  { sameMember }: Line,
): Remark[] {
  const { fields, block, ofBlock } = COMPARED[name];
  const faults: Remark[] = [];
  const [modelBlock, ownBlock] = [model[block], receipt[block]];
  const both = isObject(modelBlock) && isObject(ownBlock);
  for (const key of both ? fields : [...fields, block]) {
    if (!sameMember(model, receipt, key)) describe(model, receipt, key, "", faults, sameMember);
  }
  for (const key of both ? ofBlock : []) {
    if (both && !sameMember(modelBlock, ownBlock, key))
      describe(modelBlock, ownBlock, key, `/${block}`, faults, sameMember);
  }
  return faults;
}

/** Descends to the innermost members that differ under `key`. */
function describe(
  model: object,
  own: object,
  key: string,
  parent: string,
  faults: Remark[],
  sameMember: Line["sameMember"],
): void {
  if (faults.length >= MOST_DIFFERENCES) return;
  const [expected, actual] = [member(model, key), member(own, key)];
  const pointer = pointerTo(parent, key);
  const alike = isArray(expected)
    ? isArray(actual) && actual.length === expected.length
    : isObject(expected) && isObject(actual);
  if (!alike) {
    const word = (value: unknown): string => (value === undefined ? "absent" : show(value));
    const message = `${pointer.slice(1).replaceAll("/", ".")} is ${word(actual)}; in the corpus's receipt it is ${word(expected)}`;
    faults.push({ pointer: actual === undefined ? parent : pointer, message, expected, actual });
    return;
  }
  const [a, b] = [expected as object, actual as object];
  for (const inner of new Set([...Object.keys(a), ...Object.keys(b)])) {
    if (Object.hasOwn(a, inner) !== Object.hasOwn(b, inner) || !sameMember(a, b, inner))
      describe(a, b, inner, pointer, faults, sameMember);
  }
}

function member(holder: object, key: string): unknown {
  return Object.hasOwn(holder, key) ? (holder as JsonObject)[key] : undefined;
}
