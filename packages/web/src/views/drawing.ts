import type { Place } from "@crossfoot/core";
import { type Child, el, fill } from "../dom.js";
import type { Outcome } from "../worker/outcome.js";

/** One chart at a time, with a list to choose from. The choice outlasts an edit. */
export class DrawingView {
  private chosen = 0;

  constructor(private readonly goTo: (place: Place) => void) {}

  reset(): void {
    this.chosen = 0;
  }

  draw({ drawings, undrawn }: Outcome): Child {
    if (drawings.length === 0) return undefined;
    this.chosen = Math.min(this.chosen, drawings.length - 1);
    const body = el("div", {}, drawings[this.chosen]?.body);
    const options = drawings.map(({ label }) => el("option", {}, label));
    const rest = undrawn > 0 && el("option", { disabled: "" }, `and ${undrawn} more, which are not drawn`);
    const menu = el("select", {}, options, rest);
    menu.selectedIndex = this.chosen;
    menu.addEventListener("change", () => {
      this.chosen = menu.selectedIndex;
      const drawing = drawings[this.chosen];
      fill(body, drawing?.body);
      if (drawing?.place) this.goTo(drawing.place);
    });
    return el("div", { class: "card" }, drawings.length > 1 && el("label", {}, "Show", menu), body);
  }
}
