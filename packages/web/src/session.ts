import { errorMessage, type Finding, type Place } from "@crossfoot/core";
import { Background } from "./background.js";
import { byId, fill, toSentence } from "./dom.js";
import { HeldFile, namePasted } from "./files/held-file.js";
import { mayDiscard, merge } from "./files/intake.js";
import { download } from "./files/receive.js";
import { SourcePane } from "./source-pane.js";
import { Results } from "./views/results.js";

const TYPING_PAUSE_MS = 150;

/** Keeps the results and the editor in step with the files. */
export class Session {
  readonly results = new Results({
    goTo: (place, focus) => this.attempt(this.goTo(place, focus)),
    fix: (path, finding) => this.attempt(this.fix(path, finding)),
    remove: (path) => this.attempt(this.remove(this.files.filter((file) => file.path === path))),
  });
  private readonly source = new SourcePane({
    onChange: (file, whole) => this.edited(file, whole),
    onChoose: (path) => this.attempt(this.goTo({ file: path })),
    onConvert: (file) => this.attempt(this.convert(file)),
    onPasteOver: ({ path }, text) => {
      // Alone, the file is simply edited. Beside others, the text may be a record that they are no evidence for.
      if (this.files.length > 1) this.add([new HeldFile(path, new Blob([text]), "paste")]);
      return this.files.length > 1;
    },
    onSave: (file) => this.save(file),
    onProblem: tell,
  });
  private files: readonly HeldFile[] = [];
  private findings: readonly Finding[] = [];
  private arrivals = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly background = new Background();

  get unsaved(): boolean {
    return this.files.some((file) => file.unsaved);
  }

  /** Files are taken in the order in which they were given, however long each takes to read. */
  add(incoming: HeldFile[] | Promise<HeldFile[]>): void {
    const take = async (arrived: HeldFile[]): Promise<void> => {
      if (arrived.length === 0) throw new Error("there are no files in that");
      const files = await merge(this.files, arrived);
      if (files) await this.change(files, arrived[0]);
    };
    const turn = Promise.all([incoming, this.arrivals]).then(([arrived]) => take(arrived));
    this.arrivals = turn.catch((error: unknown) => tell(`Nothing was added: ${errorMessage(error)}.`));
  }

  paste(text: string): void {
    this.add([new HeldFile(namePasted(text), new Blob([text]), "paste")]);
  }

  clear(): void {
    this.attempt(this.remove(this.files));
  }

  private async remove(leaving: readonly HeldFile[]): Promise<void> {
    if (await mayDiscard(leaving)) await this.change(this.files.filter((file) => !leaving.includes(file)));
  }

  private async change(files: readonly HeldFile[], first = files[0]): Promise<void> {
    const [shown, blank] = [this.source.file, new HeldFile("pasted.json", new Blob(), "paste")];
    this.files = files.length > 0 ? files : [blank];
    this.outdate();
    await this.source.open(shown && files.includes(shown) ? shown : (first ?? blank));
    void this.verify(true);
  }

  private edited(file: HeldFile, whole: boolean): void {
    if (whole && this.files.length === 1) [file.rewritten, file.as] = [true, undefined];
    this.outdate();
    this.timer = setTimeout(() => void this.verify(), TYPING_PAUSE_MS);
  }

  private outdate(): void {
    clearTimeout(this.timer);
    this.background.stop();
    this.findings = [];
    this.results.markStale();
    this.source.list(this.files);
    this.offerSave();
    tell("");
  }

  private save(file: HeldFile): void {
    download(file.content, file.path.replace(/^.*\//, ""));
    file.markSaved();
    this.offerSave();
  }

  private offerSave(): void {
    const file = this.files.find(({ edited, unsaved }) => edited && unsaved);
    this.results.offerSave(file?.path, () => file && this.save(file));
  }

  private async verify(fromTheTop = false): Promise<void> {
    const files = this.files.map(({ sent }) => sent);
    const empty = files.length === 1 && files[0]?.content.size === 0 && this.files[0]?.origin !== "file";
    this.source.list(this.files);
    byId("clear", HTMLElement).hidden = empty;
    if (empty) {
      this.results.showWelcome();
      return;
    }
    try {
      const outcome = await this.background.run("verify", files);
      if (!outcome) return;
      this.findings = outcome.findings;
      this.source.mark(this.findings);
      if (fromTheTop) await this.goTo(outcome.start, false);
      const edited = this.files.filter((file) => file.edited && !file.rewritten).map(({ path }) => path);
      // The files may have changed again while that one was being opened.
      if (this.findings === outcome.findings) this.results.show(outcome, edited, fromTheTop);
    } catch (error) {
      this.results.showFailure(
        toSentence(errorMessage(error)),
        files.map(({ path }) => path),
      );
    }
  }

  private async goTo(place: Place, focus = false): Promise<boolean> {
    const file = this.files.find(({ path }) => path === place.file);
    if (!file || !(await this.source.open(file))) return false;
    this.source.list(this.files);
    this.source.mark(this.findings);
    if (focus) this.source.editor.select(place);
    else if (place.line !== undefined) this.source.editor.reveal(place);
    return true;
  }

  private async fix(path: string, finding: Finding | undefined): Promise<void> {
    // A finding's place means nothing in a text that has changed since.
    if (this.results.stale || !(await this.goTo(finding ?? { file: path }))) return;
    const { editor, file } = this.source;
    if (editor.state.readOnly || editor.text === "") throw new Error(`${path} cannot be changed in the editor`);
    const { text } = editor;
    const fixed = await this.background.run("fix", { text, path, as: file?.as, finding });
    if (fixed === text) tell("That cannot be rewritten in place, so please change it by hand.");
    else if (fixed !== undefined && file === this.source.file) editor.amend(fixed);
  }

  private async convert(file: HeldFile): Promise<void> {
    const content = await this.background.run("convertToUtf8", file.content);
    if (!content) return;
    const converted = new HeldFile(file.path, content, "paste");
    await this.change(
      this.files.map((one) => (one === file ? converted : one)),
      converted,
    );
  }

  private attempt(work: Promise<unknown>): void {
    work.catch((error: unknown) => tell(toSentence(errorMessage(error))));
  }
}

function tell(problem: string): void {
  fill(byId("notice", HTMLElement), problem !== "" && problem);
}
