export {
  FidelityResultSchema,
  FidelityResultV01Schema,
  type CategoryId,
  type CategoryKey,
  type CategoryResult,
  type Classification,
  type FidelityResult,
  type FidelityResultV01,
  type FidelityResultV02,
  type IndicatorResult,
} from "./result.js";
