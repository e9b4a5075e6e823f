import type { Range } from "vscode-languageserver-protocol";
import { AIDS, type Place, type Solution, type Thumbnail } from "../../protocol";
import { Queue } from "../../queue";
import { reportOf, tallyOf } from "../../words";
import type { Aid, FromPage, Mode, PackAction, Scene } from "../messages";
import { Game } from "./game";
import type { TextEvent } from "./host";
import type { Keepsakes } from "./keepsakes";
import type { Level, Offer } from "./level";
import { type Choice, Menu } from "./menu";
import { listLevels, neighbourOf } from "./pack";
import { Sketch } from "./sketch";
import { Wait } from "./wait";

/** What holds the level: the panel, or a test. */
interface Shell {
  show(scene: Scene): void;
  /** Opens another level of the document, in the same mode. */
  turnTo(place: Place): void;
  save(): Promise<void>;
}

/** The game and the sketch of one level. They share a queue, so a game starts after the strokes before it. */
export class Modes {
  private readonly queue = new Queue();
  private readonly play: Game;
  private readonly draw: Sketch;
  private readonly menu: Menu;
  private readonly estimate = new Wait();
  private difficulty: number | undefined;
  private opening = crypto.randomUUID();

  constructor(
    readonly level: Level,
    public mode: Mode,
    keepsakes: Keepsakes,
    private readonly shell: Shell,
  ) {
    const show = () => {
      this.show();
    };
    this.play = new Game(level, keepsakes, this.queue, show);
    this.draw = new Sketch(level, keepsakes, this.queue, show);
    this.menu = new Menu(this.queue, show, (error) => {
      this[this.mode].refuse(error);
    });
    level.host.listener = (event) => {
      this.follow(event);
    };
  }

  receive(message: FromPage): void {
    switch (message.kind) {
      case "ready":
        this.draw.selection = undefined;
        this.refresh();
        break;
      case "switch":
        this.switchTo(message.mode);
        break;
      case "save":
        this.queue.add(() => this.shell.save());
        break;
      case "leave":
        this.queue.add(() => this.level.host.showText(message.square && this.draw.placeOf(message.square)));
        break;
      case "pack":
        this.queue.add(() => this.browse(message.action));
        break;
      case "choose":
        this.menu.choose(message.menu, message.index);
        break;
      case "dismiss":
        this.menu.close();
        break;
      case "play":
        this.play.press(message.action);
        break;
      case "press":
        this.play.pressOn(message.square);
        break;
      case "release":
        this.play.releaseOn(message.square);
        break;
      case "seek":
        this.play.seek(message.moves);
        break;
      case "watch":
        this.listSolutions();
        break;
      case "draw":
        this.draw.press(message.action);
        break;
      case "stroke":
        this.draw.stroke(message.stroke);
        break;
      case "select":
        this.draw.selection = message.area;
        break;
      case "aid":
        this.aid(message.aid);
    }
  }

  /** Sets the mode from outside the page, which then starts afresh in it. */
  reopen(mode: Mode): void {
    if (mode !== this.mode) {
      this.opening = crypto.randomUUID();
      this.draw.selection = undefined;
      this.switchTo(mode);
    }
  }

  /** Works on this range of the text, or else on the page's selection or the whole board. */
  aid(aid: Aid, range?: Range): void {
    this.reopen("draw");
    this.menu.open(aid === "trim" ? "Trim the spare floor" : "Make the level harder", "list", async (list, cancel) => {
      const offers = await this.level.offers(AIDS[aid], range ?? this.draw.range, cancel);
      const choices = offers.map((offer) => this.choiceOf(offer));
      if (aid === "harder") {
        list(choices);
      } else if (!cancel.aborted) {
        choices[0]?.take();
      }
    });
  }

  refresh(): void {
    this[this.mode].refresh();
    this.queue.add(() => {
      this.estimate.expect(
        (cancel) => this.level.difficulty(cancel),
        (difficulty) => {
          this.difficulty = difficulty ?? undefined;
          this.show();
        },
      );
    });
  }

  /** Ends what would go on by itself. */
  pause(): void {
    this.menu.close();
    this.queue.add(() => {
      this.play.pause();
      this.draw.pause();
      this.estimate.cancel();
    });
  }

  private show(): void {
    const { opening, difficulty } = this;
    this.shell.show({ opening, view: this[this.mode].view, difficulty, menu: this.menu.view });
  }

  private switchTo(mode: Mode): void {
    this.pause();
    this.mode = mode;
    this.refresh();
  }

  private follow(event: TextEvent): void {
    if (event.kind === "edited") {
      this.level.bookmark.follow(event.edits);
    } else if (!event.isSameText) {
      this.level.bookmark.doubt();
    }
    this.draw.history.note(event);
    this.estimate.cancel();
    this.difficulty = undefined;
    this.menu.outdate();
    this.refresh();
  }

  private async browse(action: PackAction): Promise<void> {
    const turnTo = (place: Place) => {
      this.shell.turnTo(place);
    };
    if (action === "list") {
      listLevels(this.level, this.menu, turnTo);
      return;
    }
    const fits = ({ label }: Thumbnail) => this.mode === "draw" || label !== null;
    const place = await neighbourOf(this.level, action, fits);
    if (place) {
      turnTo(place);
    }
  }

  private listSolutions(): void {
    const choiceOf = (solution: Solution): Choice => ({
      label: solution.title,
      detail: tallyOf(solution),
      take: () => {
        this.play.watch(solution);
      },
    });
    this.menu.open("Watch a solution", "list", async (list, cancel) => {
      const solutions = await this.level.solutions(cancel);
      if (solutions.length === 0) {
        throw new Error("The level stores no solution, and the solver has none.");
      }
      list(solutions.map(choiceOf));
    });
  }

  private choiceOf(offer: Offer): Choice {
    const [label = "", detail] = offer.title.split(": ");
    const take = () => {
      this.draw.take(offer, reportOf(offer));
    };
    return { label, detail, rows: offer.rows, take };
  }
}
