// The work that each peer does for a move: check a standard two-player path hop by hop, then apply it.
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
];
/** @type {{cube: number[], name: string}[]} */
const holes = [];
for (let z = -8; z <= 8; z++) {
  let inRow = 0;
  for (let x = -8; x <= 8; x++) {
    const cube = [x, -x - z, z];
    if (Math.min(...cube) >= -4 || Math.max(...cube) <= 4) {
      holes.push({ cube, name: String.fromCharCode(105 + z) + ++inRow });
    }
  }
}
const index = new Map(holes.map((hole, i) => [hole.name, i]));
/** @type {(x: number, z: number) => number} */
const at = (x, z) => holes.findIndex(({ cube }) => cube[0] === x && cube[2] === z);
const next = holes.map(({ cube }) => DIRECTIONS.map(([dx, dz]) => at(cube[0] + dx, cube[2] + dz)));
// For each seat, whether a hole lies in a corner that it may not enter.
const foreign = [2, 1].map((axis) =>
  holes.map(({ cube }) => cube.some((c, i) => i !== axis && Math.abs(c) > 4)),
);

const START =
  "./../.../..../Bbbbb......../bbbb......../bbb......../bb......../b......../........../.........../............/....aaaaa..../aaaa/aaa/aa/A";
const start = () => [...START.replaceAll("/", "")];
/** @param {string} piece */
const isKing = (piece) => piece === "A" || piece === "B";

/**
 * @param {string[]} board
 * @param {number} origin Where the piece began its move.
 * @param {number} from
 * @param {number} to
 */
function canHop(board, origin, from, to) {
  return DIRECTIONS.some((_, d) => {
    let hole = next[from][d];
    let run = 0;
    for (; hole >= 0 && hole !== origin && board[hole] !== "."; hole = next[hole][d], run++) {
      if (isKing(board[hole])) return false;
    }
    return hole === to && (run === 1 || (run > 1 && isKing(board[origin])));
  });
}

/**
 * Applies `move` to `board` and returns true, or leaves it alone and returns false.
 * @param {string[]} board
 * @param {number} seat
 * @param {string} move
 */
function play(board, seat, move) {
  const path = move.split("-").map((name) => index.get(name) ?? -1);
  const [origin] = path;
  if (path.length < 2 || path.includes(-1) || new Set(path).size < path.length) return false;
  if (board[origin].toLowerCase() !== "ab"[seat] || path.some((hole) => foreign[seat][hole]))
    return false;
  const isStep = path.length === 2 && next[origin].includes(path[1]) && board[path[1]] === ".";
  if (!isStep && !path.slice(1).every((to, i) => canHop(board, origin, path[i], to))) return false;
  board[path[path.length - 1]] = board[origin];
  board[origin] = ".";
  return true;
}

module.exports = { start, play };
