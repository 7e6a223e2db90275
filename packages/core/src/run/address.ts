import { optionError } from "../check/errors.js";
import { show } from "../check/wording.js";

/**
 * The address of an API's `path`, from its base or from that whole address. Messages leave `base` out, as it may hold
 * a secret.
 *
 * @example apiUrl("http://localhost:8000/v1", "/chat/completions")
 */
export function apiUrl(base: string, path: string): URL {
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw optionError("an address starts with http:// or https://, as in http://localhost:8000/v1");
  }
  const given = url.pathname.replace(/\/+$/, "");
  url.pathname = given.endsWith(path) ? given : given + path;
  return url;
}

/** With names in lower case, so that a later header replaces an earlier. A message never quotes a value. */
export function requireValidHeaders(headers: Readonly<Record<string, string>>): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]): [string, string] => {
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~\x80-\xff]*$/.test(value)) return [name.toLowerCase(), value];
    throw optionError(`the header ${show(name)} has a character that HTTP does not allow in its name or value`);
  });
  return Object.fromEntries(entries);
}

/** The parts of a path that the common APIs fix. Any other part may be a key. */
const PUBLIC_SEGMENT = /^(|v\d{1,2}(beta\d?)?|api|openai|anthropic|deployments|chat|completions|messages|responses)$/;
const SECRET_NAME = /auth|key|token|secret|cookie|sig|code|pass/i;
/** A shorter key is a placeholder such as "none", and striking it would maim the text. */
const SHORTEST_SECRET = 8;
/** Longer than the name of a deployment or an API's version usually is. */
const LIKE_A_KEY = 16;

/**
 * An address as messages and stored files may show it: without credentials, a query or an unknown part of its path.
 *
 * @example toPublicAddress(new URL("https://gw.example/k3y/v1/messages?sig=1")) // "https://gw.example/…/v1/messages"
 */
export function toPublicAddress({ origin, pathname }: URL): string {
  const segments = pathname.split("/").map((segment) => (PUBLIC_SEGMENT.test(segment) ? segment : "…"));
  return origin + segments.join("/");
}

/** Puts `[key]` in place of an endpoint's secrets, which servers and proxies tend to quote. */
export interface Redactor {
  /** For an error: strikes all of the address that is not public. */
  inError: (text: string) => string;
  /** For a model's answer, which is judged: leaves short words that only happen to be in the address. */
  inReply: (text: string) => string;
}

export function createRedactor(url: URL, headers: Readonly<Record<string, string>>): Redactor {
  const segments = url.pathname.split("/").filter((segment) => !PUBLIC_SEGMENT.test(segment));
  const pairs = url.search.slice(1).split("&").filter(Boolean);
  const readValue = (pair: string): string => pair.slice(pair.indexOf("=") + 1);
  const isLong = (least: number) => (text: string) => text.length >= least;
  const inAddress = [...segments, ...pairs.map(readValue)];
  const declared = [
    url.password,
    ...pairs.filter((pair) => SECRET_NAME.test(pair.split("=")[0] ?? "")).map(readValue),
    ...Object.entries(headers).flatMap(([name, value]) => (SECRET_NAME.test(name) ? value.split(" ") : [])),
  ];
  const always = [
    // However short a key is, it is known where the address is quoted around it.
    ...[...(segments.length > 0 ? [url.pathname] : []), ...pairs].filter(isLong(4)),
    ...declared.filter(isLong(SHORTEST_SECRET)),
    ...inAddress.filter(isLong(LIKE_A_KEY)),
  ];
  return { inError: strikeOut([...always, ...inAddress.filter(isLong(SHORTEST_SECRET))]), inReply: strikeOut(always) };
}

function strikeOut(secrets: readonly string[]): (text: string) => string {
  const spellings = secrets.flatMap((secret) => {
    const decoded = decodePercents(secret);
    return [secret, decoded, encodeURIComponent(decoded), JSON.stringify(decoded).slice(1, -1)];
  });
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}

/** To one character for each byte. Unlike `decodeURIComponent`, it takes a stray percent sign. */
export function decodePercents(text: string): string {
  return text.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** Whether an address is this machine's own. `URL` has already written an IP address in its one usual form. */
export function isLoopback({ hostname }: URL): boolean {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/.test(hostname);
}
