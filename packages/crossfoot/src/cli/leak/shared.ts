/** The items of a flag such as `--classes A,B`, which may be repeated. */
export function listArgument(texts: readonly string[]): string[] | undefined {
  const items = texts.flatMap((text) => text.split(",")).map((item) => item.trim());
  return texts.length === 0 ? undefined : items.filter((item) => item !== "");
}

export function headed(rows: readonly (readonly [heading: string, text: string])[]): string[] {
  const width = Math.max(...rows.map(([heading]) => heading.length));
  return rows.map(([heading, text]) => `${heading.padEnd(width)}  ${text}`);
}
