// Node aborts when its heap is full, so a job that keeps something of each item refuses before that.
import { InputError } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { getUsableHeap } from "@crossfoot/core/node";

/** The heap that each needs at the peak of its job, with room to spare. */
const BYTES_EACH = { records: 560, rows: 600, "sealed contracts": 600, "outcomes and contracts": 2400 };

/** Gives a function that throws an `InputError` once its count of items is more than the heap holds. */
export function limitToHeap(items: keyof typeof BYTES_EACH): (count: number) => void {
  const most = 1000 * Math.floor(getUsableHeap() / BYTES_EACH[items] / 1000);
  return (count) => {
    if (count <= most) return;
    throw new InputError(`there are more than ${grouped(most)} ${items}, the limit for this size of heap`, {
      reason: "too-large",
      hint: "Split the input, or give Node more memory, as in NODE_OPTIONS=--max-old-space-size=4096.",
    });
  };
}
