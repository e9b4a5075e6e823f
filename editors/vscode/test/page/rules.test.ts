// The page has rules of its own. These tests hold them to the server's.
import { expect } from "@playwright/test";
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { ExecuteCommandRequest } from "vscode-languageserver-protocol";
import type { Position, Solution, Square, Thumbnail } from "../../src/protocol";
import type { Bench } from "../controllers/bench";
import { KEYS, type Site, test } from "./site";

test.use({ reducedMotion: "reduce" });

/** Gives whole numbers below a bound, and the same ones on every run. */
function seededRandom(seed: number): (bound: number) => number {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

/** Small open boards, so that random moves meet edges, walls and boxes. */
function randomPack(random: (bound: number) => number, count: number): string {
  const board = () => {
    const width = 3 + random(3);
    const pieces = ["SBT", "SBTBTBT", "SBTBT", "SBT*", "+B", "S*"][random(6)] ?? "";
    const tiles = Array.from({ length: width * (3 + random(2)) - pieces.length }, (): string =>
      random(8) ? "." : "#",
    );
    for (const piece of pieces) {
      tiles.splice(random(tiles.length + 1), 0, piece);
    }
    return tiles.join("").replace(new RegExp(`.{${width}}`, "g"), "$&\n");
  };
  return Array.from({ length: count }, (_, index) => `Title: Board ${index}\n${board()}`).join("\n");
}

/** Opens a pack in the page and in the server, and gives a way to ask the server about each level. */
async function openInBoth(pack: string, site: Site, bench: Bench) {
  await Promise.all([site.open(pack), bench.start("play", pack, 1)]);
  const uri = await bench.open();
  const ask = async <Answer>(command: string, argument: object) =>
    (await bench.request(ExecuteCommandRequest.type, { command, arguments: [{ uri, ...argument }] })) as Answer;
  const levels = await ask<Thumbnail[]>("soko.levels", { first: 1, count: 100 });
  return levels.map(
    ({ line }) =>
      <Answer>(command: string, more: object) =>
        ask<Answer>(command, { line, ...more }),
  );
}

function squaresOf(rows: string[], tile: RegExp): Square[] {
  return rows.flatMap((tiles, row) => Array.from(tiles.matchAll(tile), ({ index }): Square => [row, index]));
}

async function expectPosition(site: Site, { rows, moves, pushes, state }: Position): Promise<void> {
  const [player, boxes, tally, verdict] = await Promise.all([
    site.squares("player"),
    site.squares("boxes"),
    site.page.locator("#tally").innerText(),
    site.page.locator("#verdict").innerText(),
  ]);
  expect({ player, boxes, counts: tally.match(/\d+/g)?.map(Number), verdict }, `after ${moves}`).toEqual({
    player: squaresOf(rows, /[S+]/g),
    boxes: squaresOf(rows, /[B*]/g),
    counts: [moves.length, pushes],
    verdict: state === "solved" ? "Solved" : "",
  });
}

/** Real key presses would take too long for so many moves. */
async function sendKeys(site: Site, keys: string[]): Promise<void> {
  await site.page.evaluate((all) => {
    all.forEach((key) => document.dispatchEvent(new KeyboardEvent("keydown", { key })));
  }, keys);
}

const keysFor = (moves: string) => Array.from(moves.toLowerCase(), (move) => KEYS[move] ?? "");

test("the solver's solutions win at par, and the winning push ends the game", async ({ site, bench }) => {
  for (const ask of await openInBoth(readFileSync("../../examples/tour.soko", "utf8"), site, bench)) {
    await ask("soko.position", { moves: "", wait: true });
    const { moves = "", pushes } = (await ask<Solution[]>("soko.solutions", {})).at(-1) ?? {};
    const tried = `${moves}lurdlurd`;
    await sendKeys(site, keysFor(tried));
    await expectPosition(site, await ask("soko.position", { moves: tried }));
    await site.shows({ verdict: "Solved", par: `Par: ${pushes ?? 0} pushes`, praise: /fewest/ });
    await site.press("Enter");
  }
});

test("random games, and their undoing, go as the server says", async ({ site, bench }) => {
  const random = seededRandom(1);
  let pushes = 0;
  for (const ask of await openInBoth(randomPack(random, 20), site, bench)) {
    const tried = Array.from({ length: 60 }, () => "lurd"[random(4)]).join("");
    await sendKeys(site, keysFor(tried));
    const end = await ask<Position>("soko.position", { moves: tried });
    await expectPosition(site, end);
    pushes += end.pushes;

    const kept = random(end.moves.length + 1);
    await sendKeys(site, Array<string>(end.moves.length - kept).fill("u"));
    await expectPosition(site, await ask("soko.position", { moves: end.moves.slice(0, kept) }));
    await sendKeys(site, ["PageDown"]);
  }
  expect(pushes).toBeGreaterThan(10);
});

test("a click walks, and a drag pushes, by routes as short as the server's", async ({ site, bench }) => {
  const random = seededRandom(2);
  const pack = "Title: Yard\n.......\n.SB.#..\n..#.B..\n.......\nT#.#..T\n";
  const [ask] = await openInBoth(pack, site, bench);
  assert(ask);
  const { rows } = await ask<Position>("soko.position", { moves: "" });
  const free = squaresOf(rows, /[.T]/g);
  for (const box of [undefined, ...squaresOf(rows, /B/g)]) {
    for (let trial = 0; trial < 8; trial++) {
      const to = free[random(free.length)] ?? [0, 0];
      const route = await ask<string | null>("soko.route", { moves: "", box, to });
      if (!route) {
        continue;
      }
      await (box ? site.drag(box, to) : site.tap(to));
      await site.shows({ tally: new RegExp(`^${route.length} moves? · ${route.replace(/[lurd]/g, "").length} push`) });
      await site.press("r");
    }
    if (box) {
      await site.tap(box);
      expect(await site.squares("reach")).toEqual(await ask("soko.reach", { moves: "", box }));
    }
  }
});
