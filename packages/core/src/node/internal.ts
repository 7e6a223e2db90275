// What Crossfoot's own packages share. It is no promise to anyone else.
export { writeFully } from "./descriptors.js";
export { borrowPieces } from "./read-file.js";
