// The panel's controllers with the real server, and a text in memory in the place of an editor.
import { expect, test as base } from "@playwright/test";
import { spawn } from "node:child_process";
import {
  createProtocolConnection,
  type RequestType,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type AppliedEdit, type Replacement, reversalOf } from "../../src/edits/replacement";
import type { Host, TextEvent } from "../../src/panel/controllers/host";
import { Keepsakes } from "../../src/panel/controllers/keepsakes";
import { Level } from "../../src/panel/controllers/level";
import { Modes } from "../../src/panel/controllers/modes";
import type { FromPage, Gesture, Mode, PlayAction, Scene } from "../../src/panel/messages";
import type { Place } from "../../src/protocol";

const URI = "untitled:levels";

export class Bench implements Host {
  listener: ((event: TextEvent) => void) | undefined;
  scene: Scene | undefined;
  private modes: Modes | undefined;
  private document = TextDocument.create(URI, "soko", 0, "");
  private readonly keepsakes = new Keepsakes();
  private readonly server = spawn("dist/soko", ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  private readonly connection = createProtocolConnection(this.server.stdout, this.server.stdin);

  get version(): number {
    return this.document.version;
  }

  /** The text, with `/` for a line end. */
  get text(): string {
    return this.document.getText().replaceAll("\n", "/");
  }

  async start(mode: Mode, text: string, line = 0): Promise<void> {
    this.document = TextDocument.create(URI, "soko", 1, text.replaceAll("/", "\n"));
    this.connection.listen();
    const codeAction = { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } };
    const textDocument = { codeAction, documentSymbol: { hierarchicalDocumentSymbolSupport: true } };
    const initializationOptions = { cache: false };
    await this.connection.sendRequest("initialize", { capabilities: { textDocument }, initializationOptions });
    await this.connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri: URI, languageId: "soko", version: 1, text: this.document.getText() },
    });
    this.turnTo({ line, skip: 0 }, mode);
  }

  stop(): void {
    this.modes?.pause();
    this.connection.dispose();
    this.server.kill();
  }

  send(...messages: FromPage[]): void {
    messages.forEach((message) => this.modes?.receive(message));
  }

  play(...actions: PlayAction[]): void {
    this.send(...actions.map((action): FromPage => ({ kind: "play", action })));
  }

  /** Waits until each gesture has been made or refused. */
  async make(...gestures: Gesture[]): Promise<void> {
    const strokes = gestures.map((gesture) => ({ id: crypto.randomUUID(), gesture }));
    this.send(...strokes.map((stroke): FromPage => ({ kind: "stroke", stroke })));
    await this.shows({ view: { strokeId: strokes.at(-1)?.id } });
  }

  /** Takes an item of the menu, once that has come. */
  async choose(label: RegExp): Promise<void> {
    const index = () => this.scene?.menu?.items.findIndex((item) => label.test(item.label)) ?? -1;
    await expect.poll(index).not.toBe(-1);
    this.send({ kind: "choose", menu: this.scene?.menu?.id ?? "", index: index() });
  }

  async shows(part: Record<string, unknown>): Promise<void> {
    await expect.poll(() => this.scene, { intervals: [10] }).toMatchObject(part);
  }

  async holds(text: string): Promise<void> {
    await expect.poll(() => this.text, { intervals: [10] }).toBe(text);
  }

  /** Replaces the first place that has some text, as typing would. */
  async type(old: string, text: string): Promise<void> {
    const start = this.text.indexOf(old);
    await this.replace([{ start, end: start + old.length, newLength: text.length, text: text.replaceAll("/", "\n") }]);
  }

  open = () => Promise.resolve(URI);
  requireEditable = () => Promise.resolve();
  showText = () => Promise.resolve();

  request<Params, Result>({ method }: RequestType<Params, Result, unknown>, params: Params): Promise<Result> {
    return this.connection.sendRequest(method, params);
  }

  async apply(edit: WorkspaceEdit, version: number): Promise<AppliedEdit | undefined> {
    expect(version).toBe(this.version);
    const replacement = ({ range, newText: text }: TextEdit): Replacement => {
      const [start = 0, end = 0] = [range.start, range.end].map((place) => this.document.offsetAt(place));
      return { start, end, newLength: text.length, text };
    };
    return this.replace((edit.changes?.[URI] ?? []).map(replacement).reverse());
  }

  async replace(changes: Replacement[]): Promise<AppliedEdit | undefined> {
    if (changes.length === 0) {
      return undefined;
    }
    const reversal = reversalOf(changes, this.document.getText());
    const version = this.version + 1;
    const edits = changes.map(({ start, end, text }) => ({
      range: { start: this.document.positionAt(start), end: this.document.positionAt(end) },
      text,
    }));
    TextDocument.update(this.document, edits, version);
    const params = { textDocument: { uri: URI, version }, contentChanges: edits };
    const sent = this.connection.sendNotification("textDocument/didChange", params);
    this.listener?.({ kind: "edited", version, changes, edits });
    await sent;
    return { version, reversal };
  }

  private turnTo(place: Place, mode: Mode): void {
    this.modes?.pause();
    const modes: Modes = new Modes(new Level(this, place), mode, this.keepsakes, {
      show: (scene) => (this.scene = modes === this.modes ? structuredClone(scene) : this.scene),
      turnTo: (next) => {
        this.turnTo(next, modes.mode);
      },
      save: () => Promise.resolve(),
    });
    this.modes = modes;
    modes.refresh();
  }
}

export const test = base.extend<{ bench: Bench }>({
  // Playwright reads a fixture's needs from this pattern.
  // eslint-disable-next-line no-empty-pattern
  bench: async ({}, use) => {
    const bench = new Bench();
    await use(bench);
    bench.stop();
  },
});
