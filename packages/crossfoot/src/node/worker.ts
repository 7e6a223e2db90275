import { parentPort } from "node:worker_threads";
import { withKinds } from "../check.js";
import { checkPiece } from "./batch.js";
import { packFindings } from "./packed-findings.js";
import type { Answer, Job } from "./scheduler.js";

// Answers go back in the order of the jobs, since a piece of JSON Lines is checked without waiting for anything.
parentPort?.on("message", ({ piece, options }: Job) => {
  void checkPiece(piece, withKinds(options)).then(({ findings, ...rest }) =>
    parentPort?.postMessage({ findings: packFindings(findings), ...rest } satisfies Answer),
  );
});
parentPort?.postMessage("ready");
