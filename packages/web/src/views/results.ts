import { byId, el, fill } from "../dom.js";
import type { Outcome } from "../worker/outcome.js";
import { bundlesView } from "./bundles.js";
import { type FileActions, filesView } from "./files.js";
import { type FindingActions, findingsView } from "./findings.js";
import { type Statement, statementOf } from "./verdict.js";

const SIGNS = { bad: "✕", warn: "?", good: "✓", muted: "…" };

/** A check that ends sooner replaces the last one's results with no flicker between. */
const PATIENCE_MS = 600;

/** The half of the page that answers, and the verdict above it. */
export class Results {
  private readonly region = byId("results", HTMLElement);
  private readonly headline = byId("headline", HTMLElement);
  private readonly verdict = byId("verdict", HTMLElement);
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly actions: FindingActions & FileActions) {}

  get stale(): boolean {
    return this.headline.hasAttribute("aria-busy");
  }

  /** The files have changed, so what is shown is out of date. */
  markStale(): void {
    if (this.stale) return;
    this.headline.setAttribute("aria-busy", "true");
    this.timer = setTimeout(() => this.state({ tone: "muted", headline: "Checking" }), PATIENCE_MS);
  }

  showWelcome(): void {
    this.draw(undefined);
  }

  showFailure(cause: string, paths: readonly string[]): void {
    this.draw({ tone: "bad", headline: "Not checked", detail: cause });
    const files = paths.map((path) => ({ path, role: "", status: "unused" as const }));
    fill(byId("files", HTMLElement), filesView({ files, faulty: [], bundles: [] }, this.actions));
  }

  /** @param fresh The files are new, so the reader starts at the top. */
  show(outcome: Outcome, edited: readonly string[], fresh: boolean): void {
    this.draw(statementOf(outcome, edited), outcome);
    if (fresh) for (const scroller of [window, this.region]) scroller.scrollTo(0, 0);
  }

  private draw(statement: Statement | undefined, outcome?: Outcome): void {
    const { activeElement } = document;
    const editor = byId("editor", HTMLElement);
    const editorTop = editor.getBoundingClientRect().top;
    clearTimeout(this.timer);
    this.headline.removeAttribute("aria-busy");
    this.headline.dataset.verdict = outcome?.verdict ?? "";
    this.state(statement);
    const bundles = byId("bundles", HTMLElement);
    fill(bundles, outcome && bundlesView(outcome.bundles));
    // The reason for the verdict comes first: the errors, or else what was checked and what is missing.
    byId(outcome?.errors ? "files" : "findings", HTMLElement).before(bundles);
    fill(byId("findings", HTMLElement), outcome && findingsView(outcome, this.actions));
    fill(byId("files", HTMLElement), outcome && filesView(outcome, this.actions));
    // On a phone the results stand above the editor, which must not move while the reader types in it.
    if (editor.contains(activeElement)) scrollBy(0, editor.getBoundingClientRect().top - editorTop);
    else if (activeElement?.checkVisibility() === false) this.verdict.focus({ preventScroll: true });
  }

  private state(statement: Statement | undefined): void {
    byId("welcome", HTMLElement).hidden = !(this.headline.hidden = statement === undefined);
    const { tone, headline, detail } = statement ?? { tone: "muted", headline: "" };
    const words = el("p", {}, el("strong", {}, headline), " ", el("span", {}, detail));
    this.headline.dataset.tone = tone;
    // A screen reader says the verdict each time it is written.
    if (words.textContent === this.verdict.lastChild?.textContent) return;
    fill(this.verdict, el("span", { class: "sign", "aria-hidden": "true" }, SIGNS[tone]), words);
  }
}
