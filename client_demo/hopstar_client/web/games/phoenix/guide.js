/** @type {import("../chess/help/chapters.js").Guide} */
export const guide = {
  showpiece: "H",
  castler: "R",
  scenes: {
    leap: { position: "4k3/8/8/8/8/8/PPPP4/1H2K3 w - -", moves: ["b1d4"] },
    rise: { position: "4k3/8/2b5/8/4H3/8/8/R3K3 b - -", moves: ["c6e4", "H@c1"], showsEnd: true },
  },
  rulings: ["knights", "turn", "check", "lost"],
};
