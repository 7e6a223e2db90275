export { AtomicFile, refuseToOverwrite, writeFileAtomic } from "./atomic-file.js";
export { writeFully } from "./descriptors.js";
export { fileError } from "./file-errors.js";
export { fixFile } from "./fix-file.js";
export { LineProcess, type LineReply } from "./line-process.js";
export { withLock } from "./lock.js";
export { displayName, forEachRecord, readPieces, readRecord, readRecords } from "./read-file.js";
