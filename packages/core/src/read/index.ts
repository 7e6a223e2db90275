export { type BulkOptions, BulkReader } from "./bulk/bulk-reader.js";
export { checkSource, checkText, type TextOptions, requireUsableValue } from "./check-text.js";
export { fixText, type Fixed, type FixOptions } from "./fix.js";
export { findHiddenJsonFault, createSoundRecord, reserveHeapForJson } from "./json-record.js";
export { holdsKnownRecords, isKnownRecord } from "./known-records.js";
export type { Piece } from "./pieces.js";
export { parsePieceInBulk, splitPieces, parsePiece, skimLine, splitIntoLines } from "./records.js";
export { placeFinding, type SourceRecord, type SourceText, type Span } from "./source.js";
