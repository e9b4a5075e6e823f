import { expect } from "@playwright/test";
import type { Frame } from "../../src/panel/frame";
import type { Gesture, Stroke } from "../../src/panel/messages";
import { test } from "./bench";

const YARD = "######/#SB.T#/#....#/######";
const XSB_YARD = "######/#@$ .#/#    #/######";

function area(top: number, left: number, height: number, width: number): Frame {
  return { top, left, height, width };
}

const GESTURES: [name: string, before: string, gesture: Gesture, after: string][] = [
  [
    "a box is carried onto a target",
    YARD,
    { kind: "carry", piece: "box", from: [1, 2], to: [1, 4] },
    "######/#S..*#/#....#/######",
  ],
  [
    "a target is carried from under the player",
    "#+B.#",
    { kind: "carry", piece: "target", from: [0, 1], to: [0, 3] },
    "#SBT#",
  ],
  ["a region is filled", YARD, { kind: "fill", ink: "wall", squares: [[2, 1]] }, "######/#SB#T#/######/######"],
  [
    "a part is moved over itself",
    YARD,
    { kind: "move", area: area(1, 1, 1, 2), by: [0, 1] },
    "######/#.SBT#/#....#/######",
  ],
  [
    "a room is stretched",
    XSB_YARD,
    { kind: "move", area: area(0, 0, 4, 1), by: [0, -1] },
    "#######/# @$ .#/#     #/#######",
  ],
  ["a room is squeezed", YARD, { kind: "move", area: area(-1, 4, 6, 3), by: [0, -1] }, "#####/#SBT#/#...#/#####"],
  ["whole rows are cut from an edge", `######/${YARD}`, { kind: "cut", area: area(0, 0, 1, 6) }, YARD],
  ["a corner is erased", XSB_YARD, { kind: "paint", ink: "eraser", squares: [[0, 0]] }, ` ${XSB_YARD.slice(1)}`],
];

for (const [name, before, gesture, after] of GESTURES) {
  test(`${name}, in one edit and one undo`, async ({ bench }) => {
    await bench.start("draw", before);
    await bench.make(gesture);
    expect([bench.text, bench.version]).toEqual([after, 2]);
    bench.send({ kind: "draw", action: "undo" });
    await bench.holds(before);
    await bench.shows({ view: { corner: [0, 0], canUndo: false, canRedo: true } });
  });
}

test("a piece is not carried onto another that it would wipe out", async ({ bench }) => {
  await bench.start("draw", YARD);
  await bench.make({ kind: "carry", piece: "box", from: [1, 2], to: [1, 1] });
  await bench.shows({ view: { notice: { isRefusal: true }, canUndo: false } });
});

test("gestures keep their aim while the board shrinks and grows", async ({ bench }) => {
  await bench.start("draw", "##SB.T#");
  await bench.make(
    { kind: "paint", ink: "eraser", squares: [[0, 0]] },
    { kind: "paint", ink: "floor", squares: [[-1, 2]] },
    { kind: "carry", piece: "box", from: [0, 3], to: [0, 4] },
  );
  expect(bench.text).toBe("#.####/#S.BT#");
});

test("a part is pasted into a level of another notation", async ({ bench }) => {
  await bench.start("draw", `${YARD}//${XSB_YARD}`);
  await bench.make({ kind: "copy", area: area(1, 2, 1, 3) });
  bench.send({ kind: "pack", action: "next" });
  await bench.shows({ view: { drawing: { number: 2 } } });
  await bench.make({ kind: "paste", corner: [2, 2] });
  expect(bench.text).toBe(`${YARD}//######/#@$ .#/# $ .#/######`);
});

test("a board is cropped and turned, and a crop that has nothing to do says so", async ({ bench }) => {
  await bench.start("draw", "######/#SBT##/######/Solution: R");
  bench.send(
    { kind: "draw", action: "crop" },
    { kind: "draw", action: "rotate" },
    { kind: "draw", action: "flipDown" },
  );
  await bench.holds("###/#T#/#B#/#S#/###/Solution: U");
  bench.send({ kind: "draw", action: "crop" });
  await bench.shows({ view: { notice: { text: "There is nothing to crop." } } });
});

test("an aid keeps to the selection, and is undone like a stroke", async ({ bench }) => {
  await bench.start("draw", YARD);
  bench.send({ kind: "select", area: area(2, 2, 1, 2) }, { kind: "aid", aid: "trim" });
  await bench.shows({ view: { notice: { text: "Walled in 2 spare squares: still 2 pushes." } } });
  expect(bench.text).toBe("######/#SB.T#/#.##.#/######");
  bench.send({ kind: "draw", action: "undo" });
  await bench.holds(YARD);
});

for (const [selected, trimmed] of [
  [area(0, 0, 6, 5), "#########/#####   #/##@$  . #/#####   #/#########/#####"],
  [area(1, 3, 5, 4), "#########/#  #### #/# @$  . #/#  #### #/#  ######/#####"],
] as const) {
  test(`an aid keeps to a selection from column ${selected.left} that ends past a short row`, async ({ bench }) => {
    await bench.start("draw", "#########/#       #/# @$  . #/#       #/#   #####/#####");
    bench.send({ kind: "select", area: selected }, { kind: "aid", aid: "trim" });
    await bench.holds(trimmed);
  });
}

test("an aid refuses a selection of one square", async ({ bench }) => {
  await bench.start("draw", YARD);
  bench.send({ kind: "select", area: area(2, 2, 1, 1) }, { kind: "aid", aid: "trim" });
  await bench.shows({ view: { notice: { isRefusal: true }, canUndo: false } });
});

test("an aid waits for the stroke before it", async ({ bench }) => {
  await bench.start("draw", YARD);
  const stroke: Stroke = { id: "first", gesture: { kind: "paint", ink: "wall", squares: [[2, 1]] } };
  bench.send({ kind: "stroke", stroke }, { kind: "aid", aid: "trim" });
  await bench.holds("######/#SB.T#/######/######");
});

for (const board of [YARD, "  ####/###  #/#@$ .#/######"]) {
  test(`${board} is the same after it has been moved whole`, async ({ bench }) => {
    await bench.start("draw", board);
    await bench.make({ kind: "move", area: area(0, 0, 4, 6), by: [1, 1] });
    await bench.shows({ view: { corner: [1, 1] } });
    expect(bench.text).toBe(board);
  });
}
