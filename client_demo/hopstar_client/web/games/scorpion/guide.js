/** @type {import("../chess/help/chapters.js").Guide} */
export const guide = {
  showpiece: "K",
  castler: "R",
  scenes: {
    hop: { position: "4k3/8/8/8/3n4/8/8/K7 w - -", moves: ["a1e5"] },
    sting: { position: "4k3/8/8/8/1B6/8/8/4K3 w - -", moves: ["b4e7"], showsEnd: true },
  },
  rulings: ["material"],
};
