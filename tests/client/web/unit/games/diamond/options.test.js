import assert from "node:assert/strict";
import { test } from "node:test";
import "../../browser.js";
import { loadBundle, t } from "#web/base/i18n.js";
import { nameRules, optionsFor } from "#web/games/diamond/options.js";

await loadBundle("games/diamond");

test("saved rules that make no sense become the standard ones", () => {
  assert.deepEqual(
    optionsFor({ preset: "gone", board: 7 }, 2),
    optionsFor({ preset: "standard" }, 2),
  );
});

test("four players or more get the small camps", () => {
  assert.deepEqual(
    [3, 4].map((players) => optionsFor({}, players).camp),
    ["wide", "tip"],
  );
});

test("custom rules take a preset's name only if they equal it", () => {
  const name = (rules) => nameRules({ ...optionsFor(rules, 2), players: 2 });
  assert.equal(name({ king: false }), t("diamond.preset.kingless"));
  assert.equal(name({ swap: false }), t("diamond.preset.custom"));
});
