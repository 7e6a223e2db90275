const PAGE_LENGTH = 2048;

let page = new Float64Array(0);
let used = 0;

/**
 * An entry whose numbers lie side by side with other entries'. As a field of its own, each fraction or time would be
 * boxed and take three times the memory, which at a million records is a sixth of an audit's.
 */
export class Packed {
  private readonly page: Float64Array;
  private readonly start: number;

  protected constructor(numbers: readonly number[]) {
    if (used + numbers.length > page.length) [page, used] = [new Float64Array(PAGE_LENGTH), 0];
    this.page = page;
    this.start = used;
    for (const number of numbers) page[used++] = number;
  }

  protected number(index: number): number {
    return this.page[this.start + index] ?? NaN;
  }
}
