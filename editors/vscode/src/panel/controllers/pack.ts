// The other levels of a level's pack.
import type { Place, Thumbnail } from "../../protocol";
import type { Level } from "./level";
import type { Choice, Menu } from "./menu";

const LEVELS_A_PAGE = 60;

/** The nearest level before or after this one that `fits`. */
export async function neighbourOf(
  level: Level,
  way: "previous" | "next",
  fits: (other: Thumbnail) => boolean,
): Promise<Place | undefined> {
  const step = way === "next" ? 1 : -1;
  for (let number = numberOf(level) + step; number > 0; number += step) {
    const [other] = await level.levels(number, 1);
    if (!other || fits(other)) {
      return other && placeOf(other);
    }
  }
  return undefined;
}

/** Opens the page of the list that has the level with this number. */
export function listLevels(level: Level, menu: Menu, turnTo: (place: Place) => void, number = numberOf(level)): void {
  const first = number - ((number - 1) % LEVELS_A_PAGE);
  const pageAt = (label: string, target: number): Choice => ({
    label,
    take: () => {
      listLevels(level, menu, turnTo, target);
    },
  });
  const choicesOf = (page: Thumbnail[]): Choice[] => [
    ...(first > 1 ? [pageAt("Earlier levels…", first - 1)] : []),
    ...page.map((other) => ({
      label: other.title,
      detail: other.label ?? "unfinished",
      rows: other.rows,
      isCurrent: other.number === number,
      take: () => {
        turnTo(placeOf(other));
      },
    })),
    ...(first + LEVELS_A_PAGE <= (page[0]?.total ?? 0) ? [pageAt("Later levels…", first + LEVELS_A_PAGE)] : []),
  ];
  menu.open("Levels", "gallery", async (list, cancel) => {
    list(choicesOf(await level.levels(first, LEVELS_A_PAGE)));
    list(choicesOf(await level.levels(first, LEVELS_A_PAGE, cancel)));
  });
}

function numberOf(level: Level): number {
  return level.bookmark.sighting?.number ?? 1;
}

function placeOf({ line, skip }: Place): Place {
  return { line, skip };
}
