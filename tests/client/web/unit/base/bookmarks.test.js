import assert from "node:assert/strict";
import { test } from "node:test";
import "../browser.js";
import { forgetGame, rememberGame, unfinished } from "#web/base/bookmarks.js";

const code = (number) => String(number).padStart(10, "0");
const remember = (number) =>
  rememberGame({ room: code(number), game: "diamond", mode: "cpu", ply: 0, colors: [], at: 0 });
const numbers = () => unfinished.get().map(({ room }) => Number(room));

test("the latest twelve games are kept, each once and the latest first", () => {
  for (let number = 1; number <= 13; number++) remember(number);
  remember(5);
  forgetGame(code(12));
  assert.deepEqual(numbers(), [5, 13, 11, 10, 9, 8, 7, 6, 4, 3, 2]);
});
