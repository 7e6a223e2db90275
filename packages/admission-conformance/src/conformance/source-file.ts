import { errorMessage, formatCount, isObject, type JsonObject, show, watchHeap } from "@crossfoot/core";
import { type Digest, digestOf, digestOfBytes } from "../check/canonical/digest.js";
import { parseSpelledJson } from "@crossfoot/core/json";
import { decodeUtf8 } from "@crossfoot/core/text";

/** Files under one folder. Nothing outside it can be opened. */
export interface Tree {
  /** Never throws: a file that cannot be had says why. */
  open(path: string): SourceFile;
  /** The paths of the entries of `folder` whose names end in `.json`, in no order. */
  list(folder: string, depth: "shallow" | "deep"): string[];
}

/** A file's bytes, or why there are none. */
export type Content = { data: Uint8Array } | { problem: string };

/** A file that is parsed and hashed at most once, and only if asked. It is read as strictly as VATE reads it. */
export class SourceFile {
  private parsed: { value?: unknown; problem?: string } | undefined;
  private digests: { raw?: Digest; canonical?: Digest } = {};

  constructor(
    /** As reports give it: from the top of the checkout. */
    readonly path: string,
    /** As findings give it: from the working directory. */
    readonly name: string,
    readonly content: Content,
  ) {}

  /** Undefined if the file is not JSON. */
  get value(): unknown {
    return (this.parsed ??= parse(this.content)).value;
  }

  get object(): JsonObject | undefined {
    const { value } = this;
    return isObject(value) ? value : undefined;
  }

  /** Why `object` is undefined. */
  get problem(): string {
    return (this.parsed ??= parse(this.content)).problem ?? `it holds ${show(this.value)}, not a JSON object`;
  }

  get rawDigest(): Digest | undefined {
    return "data" in this.content ? (this.digests.raw ??= digestOfBytes(this.content.data)) : undefined;
  }

  /** A file that is not JSON counts as the empty object. */
  get digest(): Digest {
    return (this.digests.canonical ??= digestOf(this.value === undefined ? {} : this.value));
  }
}

/** A report on today's corpus has about 5,000. Each could be a fault, and all faults are held until the report is written. */
const MOST_VALUES = 200_000;

function parse(content: Content): { value?: unknown; problem?: string } {
  if ("problem" in content) return content;
  const text = decodeUtf8(content.data);
  if (text === undefined || text.slice(0, 4).includes("\0")) return { problem: "it is not UTF-8; save it as UTF-8" };
  if (text.startsWith("\ufeff")) {
    return { problem: "it starts with a byte order mark, which VATE refuses; save it as UTF-8 without one" };
  }
  if (text.length > MOST_VALUES && text.split(/[,[{]/, MOST_VALUES + 1).length > MOST_VALUES)
    return { problem: `it has more than ${formatCount(MOST_VALUES, "value")}` };
  watchHeap(text.length);
  try {
    return { value: parseSpelledJson(text) };
  } catch (error) {
    return { problem: text.trim() === "" ? "it is empty" : `it is not strict JSON: ${errorMessage(error)}` };
  }
}
