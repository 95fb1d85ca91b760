import { chessGame } from "../chess/family.js";
import { DRAGONCHESS } from "./art.js";

const LOOK = { id: "dragonchess", art: DRAGONCHESS, sides: ["gold", "scarlet"] };

export const game = chessGame(LOOK, null, () => import("./guide.js"));
