// An endpoint's settings, from the text of its options.
import { createHash } from "node:crypto";
import { InputError, type JsonObject, show } from "@crossfoot/core";

export const misuse = (message: string, hint?: string): InputError =>
  new InputError(message, { reason: "invalid-option", hint });

/** The variable's name is not quoted, since a key may have been given in its place. */
export function keyFrom(flag: string, variable: string | undefined, usual: string): string | undefined {
  const key = process.env[variable ?? usual];
  if (variable === undefined || key) return key;
  throw misuse(`${flag} takes the name of an environment variable, and that one is not set`);
}

export function pairsOf(flag: string, example: string, pairs: readonly string[]): [string, string][] {
  return pairs.map((pair) => {
    const [, key, text = ""] = /^([^=]+)=([^]*)$/.exec(pair) ?? [];
    if (key === undefined) throw misuse(`${flag} takes KEY=VALUE, as in ${example}, not ${show(pair)}`);
    return [key, text];
  });
}

export function parametersOf(flag: string, pairs: readonly string[]): JsonObject {
  const valueOf = (text: string): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  };
  return Object.fromEntries(pairsOf(flag, "temperature=0", pairs).map(([key, text]) => [key, valueOf(text)]));
}

/** A header may be a secret, so it is not quoted. */
export function headersOf(flag: string, lines: readonly string[]): Record<string, string> {
  const entries = lines.map((line): [string, string] => {
    const [, name, value = ""] = /^([^:=]+)[:=]([^]*)$/.exec(line) ?? [];
    if (name === undefined) throw misuse(`${flag} takes NAME:VALUE, as in "X-Team: support"`);
    return [name.trim(), value.trim()];
  });
  return Object.fromEntries(entries);
}

/** Of all that decides the answers. Credentials are left out: a new key is the usual cure for a spent quota. */
export function fingerprintOfEndpoint(headers: Record<string, string>, ...settings: unknown[]): string {
  const plain = Object.entries(headers).filter(([name]) => !/auth|key|token|secret|cookie/i.test(name));
  return createHash("sha256")
    .update(JSON.stringify([plain, settings]))
    .digest("hex");
}
