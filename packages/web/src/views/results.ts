import { countOf, type Finding, type Place } from "@crossfoot/core";
import { byId, type Child, el, fill } from "../dom.js";
import type { Outcome } from "../worker/outcome.js";
import type { Evidence } from "../worker/verify.js";
import { coverageView } from "./coverage.js";
import { type EvidenceActions, evidenceView } from "./evidence.js";
import { fidelityView } from "./fidelity.js";
import { findingsView } from "./findings.js";
import { leakView } from "./leak.js";
import { statement, verdictView } from "./verdict.js";

interface Actions extends EvidenceActions {
  goTo: (place: Place) => void;
  /** Without a finding, all that can be fixed. */
  fix: (finding?: Finding) => void;
}

/** The half of the page that answers. */
export class Results {
  private readonly region = byId("results", HTMLElement);
  private readonly verdict = byId("verdict", HTMLElement);
  private readonly fixAll = byId("fix-all", HTMLButtonElement);

  constructor(
    private readonly evidence: Readonly<Evidence>,
    private readonly actions: Actions,
  ) {
    this.fixAll.addEventListener("click", () => actions.fix());
  }

  get stale(): boolean {
    return this.region.hasAttribute("aria-busy");
  }

  /** The text has changed, so what is shown is out of date. */
  markStale(): void {
    this.region.setAttribute("aria-busy", "true");
  }

  showWelcome(): void {
    this.draw(undefined);
  }

  showWaiting(): void {
    this.draw(statement("idle", "Checking"));
    this.markStale();
  }

  showFailure(cause: string): void {
    this.draw(statement("bad", "Not checked", cause));
  }

  show(outcome: Outcome): void {
    this.draw(verdictView(outcome), outcome);
  }

  /** For when the control that had the focus is about to go. */
  focus(): void {
    this.verdict.focus({ preventScroll: true });
  }

  private draw(verdict: Child, outcome?: Outcome): void {
    this.region.removeAttribute("aria-busy");
    byId("welcome", HTMLElement).hidden = verdict !== undefined;
    // A screen reader says the verdict each time it is written.
    const next = el("div", {}, verdict);
    if (next.textContent !== this.verdict.textContent) fill(this.verdict, [...next.childNodes]);
    this.fixAll.hidden = !outcome?.fixable;
    fill(this.fixAll, `Fix ${countOf(outcome?.fixable ?? 0, "figure")}`);
    fill(byId("findings", HTMLElement), outcome && findingsView(outcome, this.actions));
    const [evidence, drawing] = [byId("evidence", HTMLElement), byId("drawing", HTMLElement)];
    fill(evidence, evidenceView(this.evidence, outcome, this.actions));
    fill(drawing, outcome && drawingView(outcome));
    // Once there is evidence, it matters more than the picture.
    drawing.insertAdjacentElement(this.evidence.records ? "beforebegin" : "afterend", evidence);
    fill(byId("coverage", HTMLElement), outcome?.errors === 0 && !outcome.verified && coverageView(outcome.kinds));
  }
}

function drawingView({ drawing, records }: Outcome): Child {
  if (!drawing) return undefined;
  const [subject, fallback, body] =
    drawing.kind === "fidelity"
      ? [drawing.agent, "The result", fidelityView(drawing)]
      : [drawing.system, "The report", leakView(drawing)];
  const which = records > 1 && el("p", { class: "aside" }, "Of several records, only the first of its kind is drawn.");
  return el("div", { class: "card" }, el("h2", {}, subject || fallback), which, body);
}
