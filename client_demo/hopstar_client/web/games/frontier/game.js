import { ORTHODOX } from "../chess/art/orthodox.js";
import { chessGame } from "../chess/family.js";

const LOOK = { id: "frontier", art: ORTHODOX, sides: ["white", "black"] };
const SHOWCASE = "2f2fk1/pp3ppp/2n5/3F4/1b6/2N1KF2/PP3PPP/2B5 w - -";

export const game = chessGame(LOOK, SHOWCASE, () => import("./guide.js"));
