export { type BulkOptions, BulkReader } from "./bulk/bulk-reader.js";
export { checkSource, checkText, type TextOptions, usableValue } from "./check-text.js";
export { fixText, type Fixed, type FixOptions } from "./fix.js";
export { hiddenJsonFault, soundRecord } from "./json-record.js";
export { holdsKnownRecords, isKnownRecord } from "./known-records.js";
export type { Piece } from "./pieces.js";
export { parsePieceInBulk, splitPieces, parsePiece, singleLines } from "./records.js";
export { placed, type SourceRecord, type SourceText, type Span } from "./source.js";
