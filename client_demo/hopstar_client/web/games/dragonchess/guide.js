const EMPTY = "12/12/12/12/12/12/12/12";

/** @type {import("../chess/help/chapters.js").Guide} */
export const guide = {
  showpiece: "R",
  scenes: {
    levels: { position: `${EMPTY} 6k5/12/12/12/5H6/12/12/6K5 ${EMPTY} g`, moves: ["2f4-1g5"] },
    afar: {
      position: `12/12/12/5R6/12/12/12/12 6k5/12/12/6u5/12/12/12/6K5 ${EMPTY} g`,
      moves: ["1f5-2g5"],
      showsEnd: true,
    },
    freeze: {
      position: `${EMPTY} 6k5/12/12/5m6/12/12/12/7K4 12/12/12/12/5B6/12/12/12 g`,
      moves: ["3f4-3f5"],
      showsEnd: true,
    },
    promotion: { position: `${EMPTY} 6k5/2W9/12/12/12/12/12/6K5 ${EMPTY} g`, moves: ["2c7-2c8"] },
  },
  rulings: ["elemental", "hero", "frozen", "basilisk", "numbers"],
};
