import { ORTHODOX } from "../chess/art/orthodox.js";
import { chessGame } from "../chess/family.js";

const LOOK = { id: "phoenix", art: ORTHODOX, sides: ["white", "black"] };

export const game = chessGame(LOOK, () => import("./guide.js"));
