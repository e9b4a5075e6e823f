import { expect } from "@playwright/test";
import type { Bench } from "./bench";
import { test } from "./bench";

const YARD = "#######/#.....#/#SB..T#/#.....#/#######";

function hasMoves(bench: Bench, moves: string): Promise<void> {
  return bench.shows({ view: { position: { moves } } });
}

test("a restart is undone, also after further moves, and an undo is redone", async ({ bench }) => {
  await bench.start("play", YARD);
  bench.play("right", "right", "restart", "up", "undo", "undo");
  await bench.shows({ view: { position: { moves: "RR" }, canRedo: true } });
  bench.play("redo", "redo");
  await bench.shows({ view: { position: { moves: "u" }, canRedo: false } });
});

test("a click is one undo, however far it goes", async ({ bench }) => {
  await bench.start("play", YARD);
  bench.send({ kind: "press", square: [2, 2] }, { kind: "release", square: [3, 4] });
  await hasMoves(bench, "RRurD");
  bench.play("undo");
  await bench.shows({ view: { position: { moves: "" }, length: 5, canUndo: false } });
});

test("a box is let go by a second click, and says where it cannot go", async ({ bench }) => {
  const click = (row: number, column: number) => {
    bench.send({ kind: "press", square: [row, column] }, { kind: "release", square: [row, column] });
  };
  await bench.start("play", YARD);
  click(2, 2);
  await bench.shows({ view: { held: { box: [2, 2] } } });
  click(2, 2);
  click(1, 1);
  await hasMoves(bench, "u");
  click(2, 2);
  click(0, 0);
  await bench.shows({ view: { position: { moves: "u" }, notice: { text: expect.stringContaining("cannot get") } } });
});

test("a drag of the slider is one undo, and a new move starts a new line", async ({ bench }) => {
  await bench.start("play", YARD);
  bench.play("up", "down", "right", "right");
  bench.send({ kind: "seek", moves: 3 });
  await hasMoves(bench, "udR");
  bench.send({ kind: "seek", moves: 1 });
  await bench.shows({ view: { position: { moves: "u" }, length: 4 } });
  bench.play("undo");
  await hasMoves(bench, "udRR");
  bench.play("back", "back", "down");
  await bench.shows({ view: { position: { moves: "udd" }, length: 3 } });
});

test("a saved game is watched to its end and no further", async ({ bench }) => {
  await bench.start("play", `${YARD}/Snapshot: udR`);
  bench.play("faster", "faster");
  bench.send({ kind: "watch" });
  await bench.choose(/Snapshot/);
  await bench.shows({ view: { position: { moves: "udR" }, autoplaying: false, watched: "Snapshot", speed: 4 } });
});

test("the moves after a win are not stored", async ({ bench }) => {
  await bench.start("play", YARD);
  bench.play("right", "right", "right", "up", "left", "store");
  await bench.holds(`${YARD}/Solution: RRR`);
});

test("a level without a title is gone when it is cut, and its game comes back with it", async ({ bench }) => {
  await bench.start("play", `${YARD}//#SBT#/`);
  bench.play("right");
  await hasMoves(bench, "R");
  await bench.type(`${YARD}//`, "");
  await bench.shows({ view: { error: expect.stringContaining("no longer in the text") } });
  await bench.type("#SBT#", `#SBT#//${YARD}`);
  await bench.shows({ view: { position: { moves: "R", number: 2 } } });
});

test("the next level is the next that can be played, and a long pack is listed in pages", async ({ bench }) => {
  const corridors = Array.from({ length: 70 }, (_, floor) => `#SB${".".repeat(floor)}T#`);
  await bench.start("play", [YARD, "#SB..#", ...corridors].join("//"));
  bench.send({ kind: "pack", action: "previous" }, { kind: "pack", action: "next" });
  await bench.shows({ view: { position: { number: 3 } } });
  bench.send({ kind: "pack", action: "list" });
  await bench.choose(/^Later/);
  await bench.choose(/^Level 72$/);
  await bench.shows({ view: { position: { label: "70 pushes left" } }, difficulty: 0 });
});
