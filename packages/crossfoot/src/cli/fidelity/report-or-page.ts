// For the commands whose findings go to the terminal or to a file, or make way for a page.
import { forceOption, type Values } from "../command.js";
import type { Io } from "../io.js";
import { chooseFormat, outOption } from "../options.js";
import { deliver } from "../output.js";
import { FORMATS, openReport, type Report, reportOptions } from "../report.js";

export const reportOrPageOptions = {
  ...reportOptions,
  format: { ...reportOptions.format, choices: [...FORMATS, "html" as const] },
  out: outOption,
  force: forceOption,
};

/** Call `write` once the report is closed. */
export async function openReportOrPage(
  values: Values<typeof reportOrPageOptions>,
  io: Io,
): Promise<Report & { isPage: boolean; write: (renderPage: () => string) => void }> {
  const [format, held] = [chooseFormat(values), [] as string[]];
  const isPage = format === "html";
  const hold = (text: string): void => {
    if (!isPage) held.push(text);
  };
  const sink = isPage || values.out !== undefined ? { ...io, colour: false, out: hold } : io;
  const report = await openReport({ ...values, format: isPage ? "json" : format }, sink);
  return {
    ...report,
    isPage,
    write: (renderPage) => void deliver(isPage ? renderPage() : held, values.out, io, values),
  };
}
