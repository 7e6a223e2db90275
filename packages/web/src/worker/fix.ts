import { type Finding, fixText, type KindId } from "crossfoot";

interface FixJob {
  text: string;
  path: string;
  as: KindId | undefined;
  finding: Finding | undefined;
}

/** Fixes the one finding, or without it all that can be. */
export async function fix({ text, path, as, finding }: FixJob): Promise<string> {
  const only = ({ rule, line, column }: Finding): boolean =>
    !finding || (rule === finding.rule && line === finding.line && column === finding.column);
  return (await fixText(text, { file: path, as, only })).content;
}
