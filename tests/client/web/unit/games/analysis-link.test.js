import assert from "node:assert/strict";
import { test } from "node:test";
import {
  analysisLink,
  linkToMove,
  MOST_CHARACTERS,
  mainLine,
  orderOf,
  readLink,
} from "#web/games/analysis-link.js";
import { MOST_MOVES } from "#web/net/limits.js";

const read = (link) => readLink("diamond", new URL(link, "http://localhost").hash.split("?")[1]);
const names = (branches) => branches.map(({ move }) => move).join(" ");

test("a link gives back all that it was made from", () => {
  const scene = {
    game: "diamond",
    options: { preset: "ten", players: 3, king: false, handicap: "3,0,0" },
    position: "8/8 w - - 0 1 *",
    branches: readLink("diamond", "moves=a~b,H@c(d(e),f)(g),h").branches,
    at: 3,
    colors: ["red", "blue", "green"],
    viewpoint: 2,
    edit: true,
    quiet: true,
  };
  assert.deepEqual(read(analysisLink(scene)), scene);
});

test("brackets hold what is played instead of the move before them", () => {
  const { branches } = readLink("diamond", "moves=a,b(c,d(e))(f),g");
  assert.equal(names(mainLine(branches)), "a b g");
  assert.equal(names(branches[0].children), "b c f");
  assert.equal(names(orderOf(branches)), "a b c d e f g");
  assert.match(analysisLink({ game: "diamond", branches }), /\?moves=a,b\(c,d\(e\)\)\(f\),g&at=7$/);
});

test("a link that was cut short, or is past a limit, is not read", () => {
  const moves = (count) => `moves=${Array(count).fill("a").join()}`;
  assert.equal(mainLine(readLink("diamond", moves(MOST_MOVES)).branches).length, MOST_MOVES);
  const tooLong = `position=${"x".repeat(MOST_CHARACTERS)}`;
  for (const query of ["moves=a(b", "moves=a)b", "moves=(a)", moves(MOST_MOVES + 1), tooLong]) {
    assert.equal(readLink("diamond", query), null);
  }
});

test("of a long game, the moves around the one shown go along", () => {
  const frames = Array.from({ length: 2001 }, (_, ply) => ({
    position: `p${ply}`,
    move: `m${ply}`,
  }));
  for (const ply of [1, 1000, 2000]) {
    const timeline = { game: { id: "diamond" }, options: {}, colors: [], frames };
    const { position, branches, at } = read(linkToMove(timeline, ply));
    const line = mainLine(branches);
    assert.deepEqual([line.length, line[at - 1].move], [600, `m${ply}`]);
    assert.equal(position, `p${ply - at}`);
  }
});
