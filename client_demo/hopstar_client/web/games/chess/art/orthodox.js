/** @import { Art } from "./shapes.js" */
import { accent, BASE, body, disc, line, SMALL_BASE, spot } from "./shapes.js";

const BIRD_HEAD =
  "M39 79c-3-12 0-22 6-31 2-4 1-7-2-9l-11-1 9-7c3-9 17-8 18 3 1 6-2 10-1 15 5 9 6 19 3 30z";

/** The orthodox pieces, and the fairy pieces that stand in for them. @type {Art} */
export const ORTHODOX = {
  pawn: [
    body("M36 80q8-11 8-27h12q0 16 8 27z"),
    body(disc(50, 35, 13)),
    body("M39 47h22a4 4 0 0 1 0 8H39a4 4 0 0 1 0-8z"),
    SMALL_BASE,
  ],
  rook: [
    body("M31 80l4-41h30l4 41z"),
    body("M26 15h12v9h6v-9h12v9h6v-9h12v18l-8 8H34l-8-8z"),
    line("M37 41h26"),
    spot("M45 70V58a5 5 0 0 1 10 0v12z"),
    BASE,
  ],
  bishop: [
    body("M36 80l6-14h16l6 14z"),
    body("M50 17C28 34 26 52 39 64h22C74 52 72 34 50 17z"),
    body(disc(50, 13, 5.5)),
    body("M36 62h28a4 4 0 0 1 0 8H36a4 4 0 0 1 0-8z"),
    line("M58 34 48 48"),
    BASE,
  ],
  knight: [
    body(
      "M31 80c0-15 13-19 16-32-5 4-10 4-14 7-3 3-5 7-9 6-6-1-11-7-9-12 4-7 9-12 12-20 2-4 5-6 9-8l1-11 10 8c25 1 33 29 27 62z",
    ),
    spot(disc(36, 33, 3.2)),
    line("M54 27c11 7 14 24 12 43"),
    BASE,
  ],
  queen: [
    body("M31 80 14 31l19 22 0-32 11 28 6-34 6 34 11-28 0 32 19-22-17 49z"),
    body(disc(13, 29, 5) + disc(32, 18, 5) + disc(50, 13, 5) + disc(68, 18, 5) + disc(87, 29, 5)),
    line("M34 69q16-6 32 0"),
    BASE,
  ],
  king: [
    body("M46 6h8v7h8v8h-8v14h-8V21h-8v-8h8z"),
    body("M31 80C28 67 13 61 14 47c1-15 24-19 36-3 12-16 35-12 36 3 1 14-14 20-17 33z"),
    body("M50 30c-15 2-8 22 0 33 8-11 15-31 0-33z"),
    line("M35 70q15-6 30 0"),
    BASE,
  ],
  scorpion_king: [
    body(disc(52, 49, 8)),
    body(disc(59, 38, 8)),
    body(disc(62, 25, 7.5)),
    body(disc(57, 13, 7.5)),
    accent("M52 8C40 1 26 12 32 34c3-8 7-11 12-11 6 0 11-7 8-15z"),
    body(
      "M31 80C27 72 8 69 8 52c0-8 4-14 10-18-2 7-1 13 2 17 4-2 6-5 6-10 6 4 8 10 7 16q17-10 34 0c-1-6 1-12 7-16 0 5 2 8 6 10 3-4 4-10 2-17 6 4 10 10 10 18 0 17-19 20-23 28z",
    ),
    spot("M38 74l-2-13 8 5 6-9 6 9 8-5-2 13z"),
    BASE,
  ],
  frontier: [
    accent("M50 25V7l24 6-24 8"),
    body("M24 80V42l8-13 9 13v38zM59 80V42l9-13 8 13v38z"),
    body("M41 80V35l9-14 9 14v45z"),
    body("M20 55h60v10H20z"),
    spot(disc(32, 60, 2) + disc(50, 60, 2) + disc(68, 60, 2)),
    BASE,
  ],
  phoenix: [
    accent("M44 27c-5-8 0-11 1-19 4 3 5 5 6 8 3-3 4-6 4-10 8 7 10 16 2 24z"),
    body(
      "M44 76C26 76 15 66 12 55l8 2C11 50 7 42 8 34l8 6c-3-8-3-16 0-24 4 18 14 29 34 36 20-7 30-18 34-36 3 8 3 16 0 24l8-6c1 8-3 16-12 23l8-2c-3 11-14 21-32 21z",
    ),
    body(BIRD_HEAD),
    spot(disc(49, 32, 2.5)),
    line("M23 48q4 7 11 10M77 48q-4 7-11 10"),
    BASE,
  ],
  risen_phoenix: [
    body("M46 28c-1-8 2-13 8-17 0 4 1 6 2 8 3-3 7-4 12-4-3 4-4 12-11 17z"),
    body(
      "M45 56C40 44 32 37 22 35 12 46 12 64 18 78l6-10 4 11 6-9 3 10h26l3-10 6 9 4-11 6 10c6-14 6-32-4-43-10 2-18 9-23 21z",
    ),
    body(BIRD_HEAD),
    spot(disc(49, 32, 2.5)),
    line("M24 47q-1 6 0 12M76 47q1 6 0 12"),
    BASE,
  ],
};
