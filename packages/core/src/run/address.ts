import { InputError } from "../check/errors.js";
import { show } from "../check/wording.js";

const refusal = (message: string): InputError => new InputError(message, { reason: "invalid-option" });

/**
 * The address of an API's `path`, from its base or from that whole address. Messages leave `base` out, as it may hold
 * a secret.
 *
 * @example apiUrl("http://localhost:8000/v1", "/chat/completions")
 */
export function apiUrl(base: string, path: string): URL {
  const url = URL.canParse(base) ? new URL(base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw refusal("an address starts with http:// or https://, as in http://localhost:8000/v1");
  }
  const given = url.pathname.replace(/\/+$/, "");
  url.pathname = given.endsWith(path) ? given : given + path;
  return url;
}

/** With names in lower case, so that a later header replaces an earlier. A message never quotes a value. */
export function validHeaders(headers: Readonly<Record<string, string>>): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]): [string, string] => {
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && /^[\t -~\x80-\xff]*$/.test(value)) return [name.toLowerCase(), value];
    throw refusal(`the header ${show(name)} has a character that HTTP does not allow in its name or value`);
  });
  return Object.fromEntries(entries);
}
