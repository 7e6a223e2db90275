import { encoding, limit } from "../check/core-rules.js";
import { type Finding, UNKNOWN_KIND } from "../check/finding.js";
import { inMebibytes, LIMITS } from "../check/limits.js";
import { findingOf, type RuleInfo } from "../check/rule.js";
import { decodeLoosely, detectEncoding, type Encoding } from "./encoding.js";
import { isJsonLines, mayBeJsonLines, isLayoutSettled } from "./layout.js";
import { TOO_LARGE } from "./text-faults.js";

/** A part of a file that can be checked alone, on any thread. Its bytes are UTF-8, with no byte order mark. */
export type Piece =
  | { layout: "lines"; bytes: Uint8Array; firstLine: number; newline: "\n" | "\r" }
  | { layout: "document"; bytes: Uint8Array; name: string }
  | { layout: "refused"; bytes: Uint8Array; fault: Finding };

const FIRST_LOOK = 64 * 1024;
const LARGE = 16 * FIRST_LOOK;
/** Bounds the findings that one piece can hold, however short its lines. */
const MOST_LINES = 1024;
const NOTHING = new Uint8Array(0);
const TOO_LARGE_A_FILE = `this file is larger than ${inMebibytes(LIMITS.documentSize)}, the limit for one document; JSON Lines may hold any number of records, and jq -c '.[]' turns an array into it`;

/** Cuts a file's bytes into pieces as they arrive. JSON Lines is never held whole. */
export class Splitter {
  /** Known once the first piece has been given. */
  encoding: Encoding | undefined;
  /** True once the rest of the file is of no use. */
  stopped = false;
  private utf16: InstanceType<typeof TextDecoder> | undefined;
  private held: Uint8Array[] = [];
  private heldSize = 0;
  private nextLook = FIRST_LOOK;
  /** As much of a document as shows that it is one. */
  private opening: string | undefined;
  /** Set once the file is known to be JSON Lines. */
  private newline: "\n" | "\r" | undefined;
  private line = 1;
  private inLongLine = false;

  constructor(private readonly name: string) {}

  /** Whether it still needs a part of the chunks that it was given. */
  get holdsBytes(): boolean {
    return this.heldSize > 0;
  }

  /** Pieces share memory with `chunk`. The first chunk needs four bytes, or is all. */
  *push(chunk: Uint8Array, last: boolean): Generator<Piece, void, void> {
    const bytes = this.toUtf8(chunk, last);
    if (typeof bytes === "string") return yield this.stop(encoding, bytes);
    if (this.newline) return yield* this.cutLines(bytes, this.newline, last);
    this.hold(bytes);
    if (!last && this.heldSize < this.nextLook) return;
    const head = this.release();
    const text = this.opening ?? decodeLoosely(head);
    if (isJsonLines(text, last) || (head.length > LIMITS.documentSize && mayBeJsonLines(text))) {
      this.newline = text.includes("\r") && !text.includes("\n") ? "\r" : "\n";
      yield* this.cutLines(head, this.newline, last);
    } else if (head.length > LIMITS.documentSize) {
      yield { ...this.stop(limit, TOO_LARGE_A_FILE), bytes: head.slice(0, FIRST_LOOK) };
    } else if (last) yield { layout: "document", bytes: head, name: this.name };
    else {
      this.hold(head);
      if (isLayoutSettled(text)) this.opening = text;
      this.nextLook = Math.min(head.length * 8, LIMITS.documentSize + 1);
    }
  }

  /** The start goes first, so that JSON Lines is known by it and is not decoded all at once. */
  *whole(bytes: Uint8Array): Generator<Piece, void, void> {
    const start = bytes.length > LARGE ? FIRST_LOOK : 0;
    if (start > 0) yield* this.push(bytes.subarray(0, start), false);
    if (!this.stopped) yield* this.push(bytes.subarray(start), true);
  }

  private toUtf8(chunk: Uint8Array, last: boolean): Uint8Array | string {
    let bytes = chunk;
    if (!this.encoding) {
      const detected = detectEncoding(chunk);
      if (typeof detected === "string") return detected;
      this.encoding = detected;
      if (detected.name !== "utf-8") this.utf16 = new TextDecoder(detected.name, { fatal: true, ignoreBOM: true });
      bytes = chunk.subarray(detected.markLength);
    }
    try {
      return this.utf16 ? new TextEncoder().encode(this.utf16.decode(bytes, { stream: !last })) : bytes;
    } catch {
      return "the file starts as UTF-16, but from here on it is cut short or mixes encodings; save it as UTF-8";
    }
  }

  private *cutLines(bytes: Uint8Array, newline: "\n" | "\r", last: boolean): Generator<Piece, void, void> {
    const code = newline.charCodeAt(0);
    let start = 0;
    let end = 0;
    let lines = 0;
    const take = (): Piece => {
      const piece = { layout: "lines", bytes: bytes.subarray(start, end), firstLine: this.line, newline } as const;
      this.line += lines;
      [start, lines] = [end, 0];
      return piece;
    };
    for (let at = bytes.indexOf(code); at >= 0; at = bytes.indexOf(code, end)) {
      // A line that began in an earlier chunk, or may be too long, is a piece of its own.
      if (this.heldSize > 0 || this.inLongLine || at - end > LIMITS.recordSize) {
        if (lines > 0) yield take();
        yield* this.addToLine(bytes.subarray(end, at + 1), newline, true);
        start = end = at + 1;
      } else {
        end = at + 1;
        if (++lines === MOST_LINES) yield take();
      }
    }
    if (lines > 0) yield take();
    yield* this.addToLine(bytes.subarray(end), newline, last);
  }

  private *addToLine(bytes: Uint8Array, newline: "\n" | "\r", complete: boolean): Generator<Piece, void, void> {
    if (!this.inLongLine) this.hold(bytes);
    if (this.heldSize > LIMITS.recordSize + "\r\n".length) {
      [this.held, this.heldSize, this.inLongLine] = [[], 0, true];
      yield this.refusal(limit, TOO_LARGE);
    }
    if (!complete) return;
    if (this.heldSize > 0) yield { layout: "lines", bytes: this.release(), firstLine: this.line, newline };
    this.inLongLine = false;
    this.line++;
  }

  private hold(bytes: Uint8Array): void {
    if (bytes.length > 0) this.held.push(bytes);
    this.heldSize += bytes.length;
  }

  private release(): Uint8Array {
    const { held, heldSize } = this;
    [this.held, this.heldSize] = [[], 0];
    if (held.length <= 1) return held[0] ?? NOTHING;
    const joined = new Uint8Array(heldSize);
    let offset = 0;
    for (const part of held) {
      joined.set(part, offset);
      offset += part.length;
    }
    return joined;
  }

  private stop(rule: RuleInfo, message: string): Piece {
    this.stopped = true;
    return this.refusal(rule, message);
  }

  private refusal(rule: RuleInfo, message: string): Piece {
    const fault = { ...findingOf(rule, UNKNOWN_KIND, { pointer: "", message }), line: this.line, column: 1 };
    return { layout: "refused", bytes: NOTHING, fault };
  }
}
