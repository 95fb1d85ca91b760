/** @import { Setup, Surface } from "../game.js" */
/** @import { Piles } from "./piles.js" */
import { countsOf } from "./piles.js";

const TURNS = "ab";
const COIN = "o";

/** @param {{piles: Piles}} view @returns {Surface} */
export function surfaceOf({ piles }) {
  const columns = piles.piles.map(({ name, coins }) =>
    Array.from({ length: coins }, (_, index) => name + (index + 1)),
  );
  /** @param {Setup["cells"]} cells */
  const count = (cells) => columns.map((coins) => coins.filter((coin) => cells.has(coin)).length);
  return {
    element: piles.element,
    places: columns.flat(),
    palette: [],
    spotOf: (coin) => piles.spotOf(coin),
    read(position) {
      const coins = countsOf(position).flatMap((height, pile) => columns[pile].slice(0, height));
      const turn = Math.max(0, TURNS.indexOf(position.slice(-1)));
      return { cells: new Map(coins.map((coin) => [coin, COIN])), turn, rights: [] };
    },
    write: ({ cells, turn }) => `${count(cells).join("/")} ${TURNS[turn]}`,
    draw: (cells) => piles.show(count(cells), [], 0),
    // A coin goes with all above it, and a gap is filled with all below it.
    toggle(cells, coin) {
      const column = columns[piles.pileOf(coin)];
      const height = column.indexOf(coin);
      if (cells.has(coin)) for (const above of column.slice(height)) cells.delete(above);
      else for (const below of column.slice(0, height + 1)) cells.set(below, COIN);
    },
  };
}
