/** What a server may read as a step out of a folder: `..` in any spelling, or characters that URL parsers drop. */
const WAY_OUT = /(^|[/\\:]|%2f|%5c)(\.|%2e){2}([/\\?#;*]|%2f|%5c|%3b|$)|%25|[^!-\uffff]/i;

/** Whether all that `resource` names lies within `pattern`. Either may end in `*`, which stands for any rest. */
export function covers(pattern: string, resource: string): boolean {
  if (pattern === resource || pattern === "*") return true;
  if (!pattern.endsWith("*") || WAY_OUT.test(resource)) return false;
  return (resource.endsWith("*") ? resource.slice(0, -1) : resource).startsWith(pattern.slice(0, -1));
}
