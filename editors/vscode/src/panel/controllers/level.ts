import {
  type CodeAction,
  CodeActionRequest,
  CodeActionResolveRequest,
  CodeActionTriggerKind,
  type DocumentSymbol,
  DocumentSymbolRequest,
  ExecuteCommandRequest,
  type Range,
  type WorkspaceEdit,
} from "vscode-languageserver-protocol";
import type { AppliedEdit } from "../../edits/replacement";
import type { Drawing, LevelInPack, Patch, Position, Solution, Square, Thumbnail, Tile, WallMap } from "../../protocol";
import { Bookmark } from "./bookmark";
import type { Host } from "./host";

const GONE = "The level is no longer in the text. It shows again when it is back.";
const MALFORMED = "There is no well-formed level here. Mend it to play on.";

/** A code action, which can be taken as long as the text stays as it is. */
export interface Offer {
  title: string;
  /** What the board would then be, if the server says. */
  rows?: string[];
  take(): Promise<AppliedEdit | undefined>;
}

/** One level of a document, as the server sees it. The rules of the game are all on its side. */
export class Level {
  readonly bookmark: Bookmark;

  constructor(
    readonly host: Host,
    place: Bookmark["last"],
  ) {
    this.bookmark = new Bookmark({ ...place });
  }

  /** The position after `moves`: at once, or given `wait`, when the solver has finished. */
  position(moves: string, wait?: AbortSignal): Promise<Position> {
    return this.find<Position>("soko.position", { moves }, ({ start }) => start, MALFORMED, wait);
  }

  drawing(wait?: AbortSignal): Promise<Drawing> {
    return this.find<Drawing>("soko.drawing", {}, ({ rows }) => rows, GONE, wait);
  }

  route(moves: string, to: Square, box?: Square): Promise<string | null> {
    return this.execute("soko.route", { moves, to, box });
  }

  reach(moves: string, box: Square): Promise<Square[]> {
    return this.execute("soko.reach", { moves, box });
  }

  solutions(cancel: AbortSignal): Promise<Solution[]> {
    return this.execute("soko.solutions", {}, cancel);
  }

  difficulty(cancel: AbortSignal): Promise<number | null> {
    return this.execute("soko.difficulty", {}, cancel);
  }

  /** The map as far as it has got. */
  whatIf(cancel: AbortSignal): Promise<WallMap | null> {
    return this.execute("soko.whatIf", {}, cancel);
  }

  /** Some levels of its pack: at once, or given `wait`, when the solver has finished. */
  levels(first: number, count: number, wait?: AbortSignal): Promise<Thumbnail[]> {
    return this.execute("soko.levels", { first, count, wait: wait !== undefined }, wait);
  }

  async storeSolution(moves: string): Promise<void> {
    const { version } = this.host;
    await this.host.apply(await this.execute("soko.storeSolution", { moves }), version);
  }

  async paint(tile: Tile, squares: Square[]): Promise<AppliedEdit | undefined> {
    const { version } = this.host;
    return this.host.apply(await this.execute("soko.paint", { tile, squares }), version);
  }

  /** Also gives where the board's old first square then lies. */
  async patch(patch: Patch): Promise<{ applied?: AppliedEdit; origin: Square }> {
    const { version } = this.host;
    const { edit, origin } = await this.execute<{ edit: WorkspaceEdit; origin: Square }>("soko.patch", patch);
    return { applied: await this.host.apply(edit, version), origin };
  }

  /** Puts a new level after this one, or into a document that has none, and gives the line of its first row. */
  async addNext(): Promise<number> {
    const { version } = this.host;
    const { edit, line } = await this.execute<{ edit: WorkspaceEdit; line: number }>("soko.addLevel", {});
    await this.host.apply(edit, version);
    return line;
  }

  /** Names the level at a place in the text, even if others start on its line. */
  async placeAt({ line, character }: Range["start"]): Promise<Bookmark["last"]> {
    const onLine = (await this.outline()).filter(({ selectionRange }) => selectionRange.start.line === line);
    const skip = onLine.findLastIndex(({ range }) => range.start.line < line || range.start.character <= character);
    return skip < 0 ? { line } : { line, skip };
  }

  /** The code actions of a kind. The server shows the progress of a search, and says why it offers none. */
  async offers(kind: string, range: Range, cancel?: AbortSignal): Promise<Offer[]> {
    const { host } = this;
    const textDocument = { uri: await host.open() };
    const { version } = host;
    await host.requireEditable();
    const context = { diagnostics: [], only: [kind], triggerKind: CodeActionTriggerKind.Invoked };
    const actions = await host.request(CodeActionRequest.type, { textDocument, range, context }, cancel);
    return ((actions ?? []) as CodeAction[]).map((action) => ({
      title: action.title,
      rows: (action.data as Partial<Offer> | undefined)?.rows,
      take: async () => {
        const { edit = {} } = action.edit ? action : await host.request(CodeActionResolveRequest.type, action);
        return host.apply(edit, version);
      },
    }));
  }

  private async find<Reply extends LevelInPack>(
    command: string,
    details: object,
    rowsOf: (reply: Reply) => string[],
    absent: string,
    wait?: AbortSignal,
  ): Promise<Reply> {
    await this.host.open();
    const { version } = this.host;
    const reply = await this.execute<Reply | null>(command, { ...details, wait: wait !== undefined }, wait);
    if (reply) {
      const { title, line, skip, number, total } = reply;
      const isOutdated = this.host.version !== version;
      if (isOutdated || this.bookmark.accept({ title, line, skip, number, total, rows: rowsOf(reply) })) {
        return reply;
      }
    }
    const outline = this.bookmark.inDoubt ? await this.outline() : undefined;
    if (outline && this.bookmark.turnToTitle(outline)) {
      return this.find(command, details, rowsOf, absent, wait);
    }
    throw new Error(reply || (outline && outline.length < (this.bookmark.sighting?.total ?? 0)) ? GONE : absent);
  }

  private async outline(): Promise<DocumentSymbol[]> {
    const textDocument = { uri: await this.host.open() };
    return ((await this.host.request(DocumentSymbolRequest.type, { textDocument })) ?? []) as DocumentSymbol[];
  }

  private async execute<Result>(command: string, details: object, cancel?: AbortSignal): Promise<Result> {
    const uri = await this.host.open();
    const params = { command, arguments: [{ uri, ...this.bookmark.fields, ...details }] };
    return (await this.host.request(ExecuteCommandRequest.type, params, cancel)) as Result;
  }
}
