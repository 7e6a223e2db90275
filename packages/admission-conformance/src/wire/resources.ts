/** What a server may read as a step out of a folder: `..` in any spelling, or characters that URL parsers drop. */
const WAY_OUT = /(^|[/\\:]|%2f|%5c)(\.|%2e){2} *([/\\?#;*]|%2f|%5c|%3b|%00|$)|[^ -\uffff]/i;
/** Decoded once, this is an escape again. A per cent sign that is only text, as in `50%25%20off`, is not. */
const ESCAPED_TWICE = /%25([\da-f]|%[346]\d){2}/i;

/** Whether all that `resource` names lies within `pattern`. Either may end in `*`, which stands for any rest. */
export function covers(pattern: string, resource: string): boolean {
  if (pattern === resource || pattern === "*") return true;
  if (!pattern.endsWith("*") || WAY_OUT.test(resource) || ESCAPED_TWICE.test(resource)) return false;
  // In a URL, a space could end the address. In a path it is part of a name.
  if (resource.includes(" ") && !resource.startsWith("file:")) return false;
  return (resource.endsWith("*") ? resource.slice(0, -1) : resource).startsWith(pattern.slice(0, -1));
}
