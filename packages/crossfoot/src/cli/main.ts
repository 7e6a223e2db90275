import { errorMessage, isInputError, formatList } from "@crossfoot/core";
import { describeFinding } from "@crossfoot/core/report";
import { dispatch } from "./dispatch.js";
import { processIo } from "./io.js";

const FINDINGS_SHOWN = 20;
const io = processIo();

function explainFailure(error: unknown): void {
  if (!isInputError(error)) {
    io.say(`crossfoot: unexpected failure: ${errorMessage(error)}`);
    const trace = process.env.CROSSFOOT_DEBUG && error instanceof Error ? error.stack : undefined;
    (trace ?? "Set CROSSFOOT_DEBUG=1 to see where, and please report it.").split("\n").forEach(io.say);
    return;
  }
  for (const finding of error.findings.slice(0, FINDINGS_SHOWN)) [...describeFinding(finding), ""].forEach(io.say);
  io.say(`crossfoot: ${error.message}`);
  if (error.done.length > 0) io.say(`Before that, it had ${formatList(error.done)}.`);
  if (error.hint !== undefined) io.say(error.hint);
}

/** Exits at once: a user's module may have left a timer or a socket open. */
function fail(error: unknown): never {
  try {
    explainFailure(error);
  } finally {
    process.exit(2);
  }
}

process.on("uncaughtException", fail);
// Stands if the job is abandoned, as by a user's promise that never settles.
process.exitCode = 2;
dispatch(process.argv.slice(2), io)
  .then((status) => {
    io.flush();
    process.exitCode = status;
  })
  .catch(fail);
