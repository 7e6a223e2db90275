import { errorMessage, type Finding } from "@crossfoot/core";
import type { KindId } from "crossfoot";
import { Background } from "./background.js";
import { byId, sentence } from "./dom.js";
import { Editor } from "./editor/editor.js";
import { chooseFile } from "./files.js";
import { TOO_LARGE } from "./limits.js";
import { Results } from "./views/results.js";
import type { Source } from "./worker/check.js";
import type { Evidence } from "./worker/verify.js";

const TYPING_PAUSE_MS = 150;
/** A check that ends sooner replaces the last one's results with no flicker between. */
const PATIENCE_MS = 600;

interface Listeners {
  onChange: () => void;
  onProblem: (message: string) => void;
}

/** Keeps the results in step with the text. */
export class Session {
  readonly editor: Editor;
  private readonly evidence: Evidence = {};
  readonly results = new Results(this.evidence, {
    choose: (role) => chooseFile((file) => this.changeEvidence(role, file)),
    remove: (role) => this.changeEvidence(role, undefined),
    goTo: (place) => this.editor.select(place),
    fix: (finding) => void this.fix(finding),
  });
  /** The file or example that the text came from. */
  name: string | undefined;
  /** The editor holds every line end as LF. */
  lineEnd = "\n";
  private kind: KindId | undefined;
  private bytes: Uint8Array | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly background = new Background();

  constructor(private readonly listeners: Listeners) {
    this.editor = new Editor(byId("editor", HTMLElement), {
      onChange: (whole) => this.edited(whole),
      onTooLarge: () => listeners.onProblem(`That text ${TOO_LARGE}.`),
    });
  }

  load(text: string, name?: string, bytes?: Uint8Array): void {
    if (!this.editor.load(text)) return;
    [this.name, this.bytes, this.lineEnd] = [name, bytes, text.includes("\r\n") ? "\r\n" : "\n"];
    this.listeners.onChange();
    void this.check(true);
  }

  /** The files stay beside whatever report comes next, until they are taken away. */
  attach(evidence: Evidence): void {
    Object.assign(this.evidence, evidence);
    void this.check(true);
  }

  /** Starts again with this text alone. */
  restart(text: string, name?: string): void {
    this.evidence.records = this.evidence.testSet = undefined;
    this.load(text, name);
  }

  checkAs(kind: KindId | undefined): void {
    this.kind = kind;
    void this.check();
  }

  private changeEvidence(role: keyof Evidence, file: File | undefined): void {
    this.results.focus();
    this.attach({ [role]: file });
  }

  private edited(whole: boolean): void {
    this.bytes = undefined;
    if (whole) [this.name, this.lineEnd] = [undefined, "\n"];
    this.background.stop();
    this.results.markStale();
    this.listeners.onChange();
    this.after(TYPING_PAUSE_MS, () => void this.check());
  }

  private async check(revealFirst = false): Promise<void> {
    if (this.editor.empty) {
      this.after(0, () => this.results.showWelcome());
      this.editor.mark([]);
      return;
    }
    this.results.markStale();
    this.after(PATIENCE_MS, () => this.results.showWaiting());
    try {
      const outcome = await this.background.run("check", {
        ...this.source(this.bytes ?? this.editor.text),
        evidence: this.evidence,
      });
      if (!outcome) return;
      const inText = outcome.findings.filter(({ elsewhere }) => elsewhere === undefined);
      this.editor.mark(inText);
      const [first] = inText;
      if (revealFirst && first && first.severity !== "info") this.editor.reveal(first);
      this.results.show(outcome);
    } catch (error) {
      this.results.showFailure(sentence(errorMessage(error)));
    }
    clearTimeout(this.timer);
  }

  private async fix(finding: Finding | undefined): Promise<void> {
    // A finding's place means nothing in a text that has changed since.
    if (this.results.stale) return;
    this.results.focus();
    const { text } = this.editor;
    try {
      const fixed = await this.background.run("fix", { ...this.source(text), finding });
      if (fixed === text) this.listeners.onProblem("That cannot be rewritten in place, so please change it by hand.");
      else if (fixed !== undefined) this.editor.amend(fixed);
    } catch (error) {
      this.listeners.onProblem(`Nothing was fixed: ${errorMessage(error)}.`);
    }
  }

  private source<Content>(content: Content): Source<Content> {
    return { content, file: this.name, as: this.kind };
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
