/**
 * The diagrams and the lesson, all on the small board with two seats. `pieces` has the holes of
 * each letter of the position's notation.
 *
 * @typedef {object} Scene
 * @property {Record<string, string>} pieces
 * @property {string} crop Holes at the corners of the part that is shown.
 * @property {string} [move]
 * @property {string} [refusal] The reason why the rules refuse the move.
 * @property {string} [targets] Holes to light up.
 */

export const OPTIONS = { preset: "ten" };

const MIDDLE = "e3 g1 g7 i7";
const TOP = "a1 e2 e8";

/** @type {Record<string, Scene>} */
export const SCENES = {
  step: { pieces: { a: "g4" }, crop: MIDDLE, targets: "f4 f5 g3 g5 h4 h5" },
  hop: { pieces: { a: "g3", b: "g4" }, crop: MIDDLE, move: "g3-g5" },
  chain: { pieces: { a: "i4 g5", b: "h4 f6" }, crop: MIDDLE, move: "i4-g4-g6-e6" },
  king: { pieces: { A: "g2", a: "g3 g5", b: "g4" }, crop: MIDDLE, move: "g2-g6" },
  crown: { pieces: { a: "g3", B: "g4" }, crop: MIDDLE, move: "g3-g5", refusal: "hop_king" },
  foreign: {
    pieces: { a: "e6", b: "e7" },
    crop: "c2 d4 d10 g7",
    move: "e6-e8",
    refusal: "foreign_tip",
  },
  finish: { pieces: { A: "a1", a: "b1 b2 c1 c2 c3 d4 d5 d6 d7" }, crop: TOP },
  swap: {
    pieces: { A: "a1", a: "b1 b2 c1 c2 c3 d4 d5 d7 e3", b: "d6" },
    crop: TOP,
    move: "e3~d6",
  },
  ladder: { pieces: { a: "i3 h3 f4 d6" }, crop: "c2 g1 g7 i7", move: "i3-g3-e5-c3" },
  borrow: { pieces: { a: "i6", b: "h5 g3 f3" }, crop: MIDDLE, move: "i6-g4-g2-e4" },
  behind: { pieces: { a: "i3 e5 e6 e7 f6" }, crop: MIDDLE, move: "i3-h3" },
  early: { pieces: { A: "i3", a: "h3 g3 f4" }, crop: MIDDLE, move: "i3-e5" },
  back: { pieces: { A: "a1", a: "b1 c3 d7" }, crop: TOP, move: "d7-b2" },
  block: { pieces: { b: "g2 g3", A: "g5" }, crop: MIDDLE, move: "g2-g4-g6", refusal: "hop_king" },
};

/**
 * Each step is done when a piece gets to `wanted`: any piece, or the one on `piece`.
 * @type {{name: string, piece?: string, wanted: string, position: string}[]}
 */
export const LESSON = [
  {
    name: "step",
    wanted: "f5",
    position:
      "./../.../Bbbb....../bbb....../bb....../b..a.../......../........./...a.aa.../aaa/aa/A a",
  },
  {
    name: "hop",
    wanted: "e6",
    position:
      "./../.../Bbbb....../bb......./bb..b.../b..a.../......../........./...a.aa.../aaa/aa/A a",
  },
  {
    name: "chain",
    wanted: "e6",
    position:
      "./../.../Bbbb....../bb......./bb...b../....a../...b..../...a...../.....aa.../aaa/aa/A a",
  },
  {
    name: "king",
    wanted: "g6",
    position:
      "./../.../Bbbb....../bb..a..../bb....../..a..../.....b../.....b.../...a.aa.../aAa/aa/. a",
  },
  {
    name: "finish",
    piece: "e3",
    wanted: "a1",
    position:
      "./aa/aaa/...aaaa.../..A....../......../....B.b/....b.b./......bbb/......bbb./.../../. a",
  },
];
