/** @type {import("../chess/help/chapters.js").Guide} */
export const guide = {
  showpiece: "F",
  castler: "F",
  scenes: {
    reach: { position: "4k3/8/8/8/8/8/8/2F1K3 w - -", moves: ["c1c4"] },
    exchange: { position: "4k3/8/8/8/1b6/8/5PPP/4KF2 w - -", moves: ["e1f1s"] },
  },
  rulings: ["rooks", "check", "castling"],
};
