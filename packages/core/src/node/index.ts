export { AtomicFile, createFile, refuseToOverwrite, writeFileAtomic } from "./atomic-file.js";
export { fileError, withFileErrors, writeFully } from "./file-io.js";
export { fixFile } from "./fix-file.js";
export { LineProcess, type LineReply } from "./run/line-process.js";
export { withLock } from "./lock.js";
export { type OutputOptions, refuseToReplace, withOutputFolder, writeOutput } from "./output.js";
export {
  borrowPieces,
  displayName,
  forEachRecord,
  readBytes,
  readChunks,
  readPieces,
  readRecord,
  readRecords,
  openSentFile,
} from "./read-file.js";
export { describeOwner, isAbandoned, isTicket, newTicket } from "./lock-owner.js";
export { reserveHeap } from "./heap.js";
