import assert from "node:assert/strict";
import { test } from "node:test";
import "../offline.js";

const { readLinkCode } = await import("#web/net/linking.js");

test("a code is read as people type or paste it", () => {
  for (const typed of [
    "ab12 cd34",
    "　ａｂ１２ーＣＤ３４",
    "https://a.test/?x=1#/link/AB12CD34 ",
  ]) {
    assert.equal(readLinkCode(typed), "AB12CD34");
  }
  assert.equal(readLinkCode("ab12-".repeat(6)), "AB12".repeat(6));
  assert.equal(readLinkCode(`https://a.test/#/card/${"ab12".repeat(4)}`), "AB12".repeat(4));
});

test("a room's code, or any other text, is not one", () => {
  for (const typed of ["", "K7MQ2 XW9BD", "あいうえおかきく"])
    assert.equal(readLinkCode(typed), null);
});
