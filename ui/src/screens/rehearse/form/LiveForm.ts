import { createStore } from "zustand";
import {
  call,
  CallError,
  type ActionId,
  type FormGesture,
  type FormStop,
  type JsonValue,
  type LaidField,
  type LiveScreen,
  type Params,
  type RunNeed,
  type Skips,
} from "@/api";
import { announce } from "./announce";
import { fieldsInFront, openRow, pathOf, textOf } from "./screen";
import { valueToSend } from "./typed";

/** Whose form it is, and what it shows. */
export interface Address {
  user: string | undefined;
  agent: string | undefined;
  action: string;
  id: number | undefined;
}

/** What a control holds until the form has taken it. */
export interface Entry {
  node: string;
  field: LaidField;
  value: JsonValue;
  isSent: boolean;
  problem?: string;
}

export interface FormState {
  screen?: LiveScreen;
  /** Why there is no screen. */
  failure?: CallError;
  stop?: FormStop;
  /** By path. */
  entries: Partial<Record<string, Entry>>;
  /** The paths that the user has set since the form was read or saved. */
  edited: readonly string[];
  /** A load hook alone may make a form dirty, and that is nobody's work. */
  isEdited: boolean;
  /** The missing stand-ins that stopped a chain part-way, where it was not run again. */
  lacking: readonly string[];
  isStartingRun: boolean;
  /** A recording has stopped, and is not saved yet. */
  hasDraft: boolean;
}

export const NO_SKIPS: Skips = { java: false, steps: [], load_hooks: false };

/** These would go on as if a refused value had never been typed. */
const NEED_EVERY_ENTRY: FormGesture["do"][] = ["click", "add", "enter", "save"];

/** When the user last pressed something. A click that began before a stop was shown did not know of it. */
let pressedAt = 0;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (pressedAt = performance.now()), true);

let formsMade = 0;

/** One open form. The workbench holds its record: this sends it gestures in order, and keeps the last screen. */
export class LiveForm {
  readonly key = ++formsMade;
  readonly store = createStore<FormState>(() => ({
    entries: {},
    edited: [],
    isEdited: false,
    lacking: [],
    isStartingRun: false,
    hasDraft: false,
  }));
  private queue: Promise<unknown> = Promise.resolve();
  private stoppedAt = -1;
  private onAnswered: (() => void) | undefined;
  /** It keeps what it read when the stored record changes, though it has no edit. */
  isHeld = false;
  private isOutdated = false;

  constructor(
    public address: Address,
    public skips: Skips,
  ) {}

  private get state() {
    return this.store.getState();
  }

  get holdsWork(): boolean {
    const { isEdited, entries, hasDraft, screen } = this.state;
    const isInUse = screen && (screen.recording || screen.question || screen.locked_by || screen.sheets.length > 1);
    return isEdited || hasDraft || Object.keys(entries).length > 0 || !!isInUse;
  }

  /** Calls an action on this form as the user who opened it, whoever is acting by now. */
  call<Id extends ActionId>(id: Id, params: Omit<Params<Id>, "form">) {
    const { user, agent } = this.address;
    return call(id, { ...params, form: this.state.screen?.form } as Params<Id>, { user, agent, redraw: true });
  }

  private inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(task);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private later(task: () => Promise<unknown>) {
    this.inTurn(task).catch((error: unknown) => this.fail(error));
  }

  private fail(error: unknown) {
    const needs = error instanceof CallError && error.code === "needs_stand_in" ? (error.details as RunNeed) : null;
    const message = error instanceof Error ? error.message : String(error);
    this.stoppedAt = performance.now();
    this.store.setState({
      stop: { status: needs ? "needs_stand_in" : "refused", message, needs, stack: [], taken_back: false },
    });
  }

  /** Shows what a gesture brought. The gestures behind it wait until its question is answered. */
  private async receive(screen: LiveScreen) {
    if (screen.stop) this.stoppedAt = performance.now();
    this.store.setState({ screen, stop: screen.stop ?? undefined, failure: undefined });
    const need = !screen.stop?.taken_back && screen.stop?.needs;
    if (need) this.store.setState({ lacking: [...this.state.lacking, need.stand_in.key] });
    announce(screen);
    if (screen.question && !this.onAnswered) await new Promise<void>((resolve) => (this.onAnswered = resolve));
  }

  private async send(gesture: FormGesture) {
    const screen = await this.call("form/act", { gesture });
    const isFresh = gesture.do === "save" || gesture.do === "reload" ? !screen.stop && !screen.question : !screen.dirty;
    const isLooking = gesture.do === "enter" || gesture.do === "discard" || gesture.do === "retry";
    if (isFresh && screen.sheets.length === 1) this.store.setState({ isEdited: false, edited: [] });
    else if (!isLooking) this.store.setState({ isEdited: screen.dirty });
    await this.receive(screen);
  }

  private async read(record: boolean) {
    const { user, agent, action, id } = this.address;
    const earlier = this.state.screen;
    try {
      const screen = await call("form/open", { action, id, skips: this.skips, record }, { user, agent });
      if (earlier) void this.call("form/close", {});
      // A load hook that saves its own record would otherwise be run for ever.
      this.isHeld = screen.is_stale;
      this.isOutdated = false;
      this.store.setState({ edited: [], isEdited: false, lacking: [], hasDraft: false });
      await this.receive(screen);
    } catch (error) {
      if (earlier && record) throw error;
      if (earlier) void this.call("form/close", {});
      this.store.setState({ screen: undefined, failure: error as CallError, entries: {}, isEdited: false });
    }
  }

  /** Reads the record and runs its load hooks again, dropping every edit. */
  open({ record = false } = {}) {
    this.store.setState({ entries: {} });
    this.later(() => this.read(record));
  }

  close() {
    if (this.state.screen) void this.call("form/close", {});
    this.onAnswered?.();
  }

  hold() {
    this.isHeld = true;
  }

  noteChangedFiles() {
    this.isOutdated = true;
  }

  /** A form that holds nothing of the user's follows the files and the store. Any other can go stale. */
  refresh() {
    this.later(async () => {
      const before = this.state.screen;
      if (!before) return this.read(false);
      const screen = await this.call("form/screen", {}).catch((error: unknown) => {
        if (this.holdsWork) throw error;
      });
      if (before.locked_by && !screen?.locked_by && (await this.wasSavedBy(before.locked_by))) return this.read(false);
      if (screen) this.store.setState({ screen });
      const isIdle = !this.holdsWork && !this.state.stop?.needs && !(screen && openRow(screen));
      if (!screen || (isIdle && !this.isHeld && (screen.is_stale || this.isOutdated))) await this.read(false);
    });
  }

  /** A run that set a stale form aside has not saved its edits, so they stay on it. */
  private async wasSavedBy(run: number) {
    const { user, agent } = this.address;
    const result = await call("runs/read", { run }, { user, agent, redraw: true }).catch((error: CallError) => {
      // A reset of the store removes its runs.
      if (error.code !== "not_found") throw error;
    });
    return !!result?.saved && !(result.open_form === "stale" && this.state.isEdited);
  }

  private setEntry(path: string, entry: Entry | undefined) {
    const others = Object.entries(this.state.entries).filter(([other]) => other !== path);
    this.store.setState({ entries: Object.fromEntries(entry ? [...others, [path, entry]] : others) });
  }

  /** Only the window knows of it until `leave`. */
  type(node: string, field: LaidField, value: JsonValue) {
    this.setEntry(pathOf(node, field.key), { node, field, value, isSent: false });
  }

  revert(path: string) {
    this.setEntry(path, undefined);
  }

  /** Sends what was typed. Every other gesture starts with this, so that it comes after. */
  leave() {
    for (const [path, typed] of Object.entries(this.state.entries)) {
      if (!typed || typed.isSent) continue;
      const entry = { ...typed, isSent: true };
      this.setEntry(path, entry);
      this.later(async () => {
        const problem = await this.set(path, entry).catch((error: Error) => error.message);
        // What was typed since then stays.
        if (this.state.entries[path] === entry) this.setEntry(path, problem ? { ...entry, problem } : undefined);
      });
    }
  }

  /** Gives why the form did not take the value, if it did not. */
  private async set(path: string, { node, field, value }: Entry): Promise<string | undefined> {
    const shown = () => {
      const laid = this.state.screen && fieldsInFront(this.state.screen).get(path);
      return (
        laid && JSON.stringify(typeof value === "string" ? textOf({ ...laid, options: [] }, laid.value) : laid.value)
      );
    };
    const [before, sent] = [shown(), valueToSend(field.kind, value)];
    if (before === JSON.stringify(value)) return undefined;
    if ("problem" in sent) return sent.problem;
    await this.send({ do: "set", node, field: field.key, value: sent.value });
    const { stop, edited } = this.state;
    const isDropped = stop && shown() === before;
    const isInWizard = this.state.screen?.sheets.some((sheet) => sheet.kind === "wizard");
    if (!isDropped && !isInWizard) this.store.setState({ edited: [...new Set([...edited, path])] });
    return isDropped && !stop.needs && stop.status !== "cancelled" ? "The form did not take this value." : undefined;
  }

  /** Whether a gesture that began then may go ahead. If not, the screen says why. */
  private mayGoOn(begunAt: number): boolean {
    const fields = this.state.screen && fieldsInFront(this.state.screen);
    const refused = Object.entries(this.state.entries).find(([path, entry]) => entry?.problem && fields?.has(path));
    if (this.stoppedAt > begunAt && this.state.stop) return false;
    if (refused)
      this.fail(`Correct “${refused[1]?.field.label}” first, or press Escape in it to take the typing back.`);
    return !refused;
  }

  act(gesture: FormGesture) {
    const begunAt = pressedAt;
    this.leave();
    this.later(async () => {
      if (NEED_EVERY_ENTRY.includes(gesture.do) && !this.mayGoOn(begunAt)) return;
      const before = this.state.screen && fieldsInFront(this.state.screen);
      await this.send(gesture);
      const after = this.state.screen && fieldsInFront(this.state.screen);
      for (const [path, entry] of Object.entries(this.state.entries)) {
        const isGone = gesture.do === "close_wizard" || (before?.has(path) && !after?.has(path));
        if (entry?.problem && isGone) this.revert(path);
      }
    });
  }

  /** Going to a field outside the row that is being edited leaves that row. */
  focus(node: string) {
    const row = this.state.screen && openRow(this.state.screen);
    if (row && row.node !== node) this.act({ do: "enter", node });
  }

  /** It goes ahead of the gestures that wait for it. */
  answer(accept: boolean) {
    const { screen } = this.state;
    if (!screen?.question) return;
    this.store.setState({ screen: { ...screen, question: null } });
    void this.send({ do: "answer", accept }).then(
      () => {
        if (this.state.screen?.question) return;
        this.onAnswered?.();
        this.onAnswered = undefined;
      },
      (error: unknown) => {
        this.store.setState({ screen });
        this.fail(error);
      },
    );
  }

  /** Repeats what a missing stand-in stopped. */
  retry(skips: Skips) {
    this.skips = skips;
    const { stop, lacking } = this.state;
    this.store.setState({ lacking: lacking.filter((key) => key !== stop?.needs?.stand_in.key) });
    if (this.state.screen) this.act({ do: "retry", skips });
    else this.open();
  }

  dismissStop() {
    this.store.setState({ stop: undefined });
  }

  /** Nothing is asked once `isWanted` is false, as when more has been typed in the search box. */
  choices(node: string, field: string, text: string, isWanted: () => boolean) {
    this.leave();
    return this.inTurn(async () => (isWanted() ? this.call("form/choices", { node, field, text }) : undefined)).catch(
      (error: unknown) => {
        this.fail(error);
        throw error;
      },
    );
  }

  /** Does something once the form has taken all that was typed. Gives nothing if it has not. */
  private whenSettled<Value>(task: () => Promise<Value>): Promise<Value | undefined> {
    const begunAt = pressedAt;
    this.leave();
    return this.inTurn(async () => {
      if (!this.mayGoOn(begunAt)) return undefined;
      if (this.state.screen && openRow(this.state.screen)) {
        await this.send({ do: "enter", node: "" });
        if (this.state.stop) return undefined;
      }
      return task();
    });
  }

  tryOut(params: Omit<Params<"form/try">, "form">) {
    return this.whenSettled(() => this.call("form/try", params));
  }

  async run(params: Omit<Params<"form/run">, "form">) {
    const started = this.whenSettled(async () => {
      const started = await this.call("form/run", params);
      const screen = await this.call("form/screen", {});
      if (!screen.locked_by && (await this.wasSavedBy(started.result.run))) await this.read(false);
      else this.store.setState({ screen, stop: undefined });
      return started;
    });
    this.store.setState({ isStartingRun: true });
    return started.finally(() => this.store.setState({ isStartingRun: false }));
  }

  stopRecording() {
    const stopping = this.whenSettled(async () => {
      const hasDraft = !!this.state.screen?.recording?.steps.length;
      this.store.setState({ screen: await this.call("recorder/stop", {}), stop: undefined, hasDraft });
    });
    stopping.catch((error: unknown) => this.fail(error));
  }

  dropDraft() {
    this.store.setState({ hasDraft: false });
  }
}
