import type { hash } from "node:crypto";

let hashOf: typeof hash | undefined;

/** What `#sha256` resolves to on Node. The module is loaded on use, since most checks hash nothing. */
export function sha256Hex(data: string | Uint8Array): string {
  return (hashOf ??= process.getBuiltinModule("node:crypto").hash)("sha256", data, "hex");
}
