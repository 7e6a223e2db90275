import Type from "typebox";
import { FidelityResultV01Schema, FidelityResultV02Schema } from "./check/schema/index.js";

export * from "./check/schema/index.js";

/** A result of either version, as the type `FidelityResult` is. */
export const FidelityResultSchema = Type.Union([FidelityResultV02Schema, FidelityResultV01Schema]);
