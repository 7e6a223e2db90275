import * as internal from "./internal.js";

/** @deprecated Internal to Crossfoot. Use `writeFileSync` with a descriptor. */
export const writeFully = internal.writeFully;
