import { hash } from "node:crypto";

/** What `#sha256` resolves to on Node. */
export function sha256Hex(data: string | Uint8Array): string {
  return hash("sha256", data, "hex");
}
