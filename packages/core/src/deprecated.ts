import * as internal from "./internal.js";

/** @deprecated Internal to Crossfoot. Use `Array.isArray`. */
export const isArray = internal.isArray;
/** @deprecated Internal to Crossfoot. Generated code imports it from `@crossfoot/core/internal`. */
export const shapeRuntime = internal.shapeRuntime;
/** @deprecated Internal to Crossfoot. Use `JSON.stringify`. */
export const show = internal.show;
