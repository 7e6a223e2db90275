/** Unpadded base64url of ASCII text, which canonical JSON always is. */
export function encodeBase64url(ascii: string): string {
  return btoa(ascii).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Non-empty, unpadded base64url of a length that can be decoded. */
export function isBase64url(value: unknown): value is string {
  return typeof value === "string" && value.length % 4 !== 1 && /^[\w-]+$/.test(value);
}
