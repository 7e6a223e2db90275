import { sha256Hex } from "@crossfoot/core/hash";
import { canonicalJson } from "./stringify.js";

export { sha256Hex };

/** A digest descriptor. */
export interface Digest {
  alg: "sha-256";
  /** 64 lowercase hexadecimal digits. */
  value: string;
}

/** The descriptor of raw bytes, or of a text's UTF-8. */
export function digestOfBytes(data: string | Uint8Array): Digest {
  return { alg: "sha-256", value: sha256Hex(data) };
}

/**
 * The descriptor of a value's canonical JSON.
 *
 * @example
 * digestOf({}); // { alg: "sha-256", value: "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a" }
 */
export function digestOf(value: unknown): Digest {
  return digestOfBytes(canonicalJson(value));
}

/** `sha-256:<hex>` of a value's canonical JSON, as in `input_hash`. */
export function profileHashOf(value: unknown): string {
  return `sha-256:${sha256Hex(canonicalJson(value))}`;
}
