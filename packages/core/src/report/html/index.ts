export { type Axis, linearScale, numberAxis, percentAxis, stepAxis, ticksUpTo } from "./axes.js";
export { badge, command, type Content, folded, html, type Markup, named, term, type Tone } from "./markup.js";
export { type Section, summaryPage, type SummaryPage, summaryView, VERDICT_TONES } from "./page.js";
export { plot, type Plot, type PlotPoint, type PlotSeries } from "./plot.js";
export { rateChart, type RateChart, type RateRow } from "./rate-chart.js";
export { CONTENT_STYLE } from "./style.js";
export { type Column, dataTable, facts, type KeyFigure, keyFigures } from "./tables.js";
