export { AtomicFile, createFile, refuseToOverwrite, writeFileAtomic } from "./atomic-file.js";
// oxlint-disable-next-line typescript/no-deprecated -- kept for programs that import it from here
export { writeFully } from "./deprecated.js";
export { fileError } from "./file-errors.js";
export { fixFile } from "./fix-file.js";
export { LineProcess, type LineReply } from "./run/line-process.js";
export { withLock } from "./lock.js";
export { displayName, forEachRecord, readBytes, readPieces, readRecord, readRecords } from "./read-file.js";
