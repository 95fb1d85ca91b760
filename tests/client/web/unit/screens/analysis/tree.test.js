import assert from "node:assert/strict";
import { test } from "node:test";
import { analysisLink, orderOf, readLink } from "#web/games/analysis-link.js";
import {
  alternativeTo,
  insert,
  isRooted,
  makeMain,
  movesTo,
  plant,
  promote,
  remove,
} from "#web/screens/analysis/tree.js";

function tree(moves) {
  const root = plant(readLink("any", `moves=${moves}`).branches);
  const written = () =>
    /moves=(.*)&/.exec(analysisLink({ game: "any", branches: root.children }))[1];
  return {
    written,
    ...Object.fromEntries(orderOf(root.children).map((node) => [node.move, node])),
  };
}

test("promoting goes one step, and making the main line goes all the way", () => {
  const { written, f } = tree("a,b(c,d(e,f)),g");
  promote(f);
  assert.equal(written(), "a,b(c,e(d),f),g");
  const other = tree("a,b(c,d(e,f)),g");
  makeMain(other.f);
  assert.equal(other.written(), "a,c(b,g),e(d),f");
  assert.deepEqual(movesTo(other.f), ["a", "c", "e", "f"]);
});

test("deleting the main line's move leaves its variation in its place, until it is put back", () => {
  const { written, b, g } = tree("a,b(c,d),g");
  const place = remove(b);
  assert.deepEqual([written(), isRooted(g)], ["a,c,d", false]);
  insert(b, place);
  assert.deepEqual([written(), isRooted(g)], ["a,b(c,d),g", true]);
});

test("the alternatives are those of the nearest branch, round and round", () => {
  const { a, b, c, d, e } = tree("a,b(c,d)(e)");
  assert.equal(alternativeTo(d, 1), e);
  assert.equal(alternativeTo(e, 1), b);
  assert.equal(alternativeTo(e, -1), c);
  assert.equal(alternativeTo(a, 1), undefined);
});
