import { ORTHODOX } from "../chess/art/orthodox.js";
import { chessGame } from "../chess/family.js";

const LOOK = { id: "scorpion", art: ORTHODOX, sides: ["white", "black"] };
const SHOWCASE = "r6r/pp3ppp/2n2k2/8/2K5/4N3/PP3PPP/R6R w - -";

export const game = chessGame(LOOK, SHOWCASE, () => import("./guide.js"));
