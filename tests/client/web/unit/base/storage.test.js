import assert from "node:assert/strict";
import { test } from "node:test";
import { Saved } from "#web/base/storage.js";
import { stored } from "../browser.js";

test("a value is JSON under a versioned key", () => {
  new Saved("count", 0, Number.isInteger).set(3);
  assert.equal(stored.get("hopstar.v1.count"), "3");
  assert.equal(new Saved("count", 0, Number.isInteger).get(), 3);
});

test("an unreadable value counts as missing, and is copied before it is replaced", () => {
  for (const text of ["{broken", '"no number"']) {
    stored.set("hopstar.v1.odd", text);
    const saved = new Saved("odd", 7, Number.isInteger);
    assert.equal(saved.get(), 7);
    saved.set(1);
    assert.equal(stored.get("hopstar.v1.odd.unreadable"), text);
  }
});

test("when storage is full, a value still outlasts a reload", (t) => {
  t.mock.method(localStorage, "setItem", () => {
    throw new Error("full");
  });
  new Saved("full", 0, Number.isInteger).set(5);
  assert.equal(new Saved("full", 0, Number.isInteger).get(), 5);
});
