import { button, byId, el, fill } from "../dom.js";
import type { Outcome } from "../worker/outcome.js";
import { drawBundles } from "./bundles.js";
import { type FileActions, drawFiles } from "./files.js";
import { type FindingActions, drawFindings } from "./findings.js";
import { stateEvidence, type Statement, stateResult } from "./verdict.js";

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
    this.timer = setTimeout(() => this.state([{ tone: "muted", headline: "Checking" }]), PATIENCE_MS);
  }

  showWelcome(): void {
    this.draw([]);
  }

  showFailure(cause: string, paths: readonly string[]): void {
    this.draw([{ tone: "bad", headline: "Not checked", detail: cause }]);
    const files = paths.map((path) => ({ path, role: "", status: "unused" as const }));
    fill(byId("files", HTMLElement), drawFiles({ files, bundles: [] }, this.actions));
  }

  /** @param fresh The files are new, so the reader starts at the top. */
  show(outcome: Outcome, edited: readonly string[], fresh: boolean): void {
    const result = stateResult(outcome);
    this.draw([stateEvidence(outcome, edited), ...(result ? [result] : [])], outcome);
    if (fresh) for (const scroller of [window, this.region]) scroller.scrollTo(0, 0);
  }

  /** On a phone the editor's own Save is far below a fix, so the verdict offers it too. */
  offerSave(path: string | undefined, save: () => void): void {
    const name = path?.split("/").at(-1);
    fill(byId("unsaved", HTMLElement), name !== undefined && button({ class: "primary" }, save, `Save ${name}`));
  }

  private draw(statements: readonly Statement[], outcome?: Outcome): void {
    const { activeElement } = document;
    const editor = byId("editor", HTMLElement);
    const editorTop = editor.getBoundingClientRect().top;
    clearTimeout(this.timer);
    this.headline.removeAttribute("aria-busy");
    this.state(statements);
    const bundles = byId("bundles", HTMLElement);
    fill(bundles, outcome && drawBundles(outcome.bundles));
    // The reason for the verdict comes first: the errors, or else the result and what is missing.
    byId(outcome?.errors ? "files" : "findings", HTMLElement).before(bundles);
    fill(byId("findings", HTMLElement), outcome && drawFindings(outcome, this.actions));
    fill(byId("files", HTMLElement), outcome && drawFiles(outcome, this.actions));
    // On a phone the results stand above the editor, which must not move while the reader types in it.
    if (editor.contains(activeElement)) scrollBy(0, editor.getBoundingClientRect().top - editorTop);
    else if (activeElement?.checkVisibility() === false) this.verdict.focus({ preventScroll: true });
  }

  private state(statements: readonly Statement[]): void {
    this.headline.hidden = statements.length === 0;
    byId("welcome", HTMLElement).hidden = statements.length > 0;
    this.headline.toggleAttribute(
      "data-all-good",
      statements.length === 2 && statements.every(({ tone }) => tone === "good"),
    );
    const answers = el("div", {}, statements.map(drawStatement));
    // A screen reader says the verdict each time it is written.
    if (answers.textContent !== this.verdict.textContent) fill(this.verdict, [...answers.children]);
  }
}

function drawStatement({ tone, headline, detail }: Statement): HTMLElement {
  return el(
    "div",
    { class: "statement card", "data-tone": tone },
    el("span", { class: "sign", "aria-hidden": "true" }, SIGNS[tone]),
    el("p", {}, el("strong", {}, headline), " ", el("span", {}, detail)),
  );
}
