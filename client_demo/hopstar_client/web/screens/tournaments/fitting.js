/** How the projector shares its screen among the boards. */

export const BOARDS_ON_A_PAGE = 20;

/** A name's line, as a share of the wall's height: never too small for the back row. */
const LEAST_LINE = 0.038;
const MOST_LINE = 0.075;

/**
 * The grid in which the boards are largest, each under its names.
 * @param {number} count @param {number} seats @param {{width: number, height: number}} wall
 */
export function fitGrid(count, seats, { width, height }) {
  const grids = Array.from({ length: Math.max(1, count) }, (_, index) => {
    const columns = index + 1;
    const rows = Math.max(1, Math.ceil(count / columns));
    const wanted = Math.min(width / columns / 7, height / rows / (seats + 6));
    const line = Math.min(Math.max(wanted, LEAST_LINE * height), MOST_LINE * height);
    return { columns, rows, line, side: Math.min(width / columns, height / rows - seats * line) };
  });
  return grids.reduce((best, grid) => (grid.side > best.side ? grid : best));
}

/**
 * The items in view on a turn, when they are dealt evenly onto as few pages as will hold them.
 * @template Item
 * @param {Item[]} items @param {number} most On a page. @param {number} turn
 */
export function pageOf(items, most, turn) {
  const pages = Math.max(1, Math.ceil(items.length / most));
  const size = Math.ceil(items.length / pages);
  const page = ((turn % pages) + pages) % pages;
  return { shown: items.slice(page * size, (page + 1) * size), page: page + 1, pages, size };
}
