export { html, type Content, type Markup } from "./markup.js";
export { page, table } from "./page.js";
export { linearScale, ticksUpTo } from "./scale.js";
