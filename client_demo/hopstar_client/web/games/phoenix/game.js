import { ORTHODOX } from "../chess/art/orthodox.js";
import { chessGame } from "../chess/family.js";

const LOOK = { id: "phoenix", art: ORTHODOX, sides: ["white", "black"] };
const SHOWCASE = "r1z1k2r/pp3ppp/8/2h1p3/3H1H2/8/PP3PPP/R3K2R w - -";

export const game = chessGame(LOOK, SHOWCASE, () => import("./guide.js"));
