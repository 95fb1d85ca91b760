/** @import { ScreenContext } from "../../base/navigation.js" */
/** @import { Blocked } from "../../net/protocol.js" */
import { loadBundle, t } from "../../base/i18n.js";
import { setTitle } from "../../base/navigation.js";
import { accessChanged } from "../../net/access.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { toast } from "../../ui/notices.js";
import { attempt, busyWith } from "../../ui/refusals.js";

/** @param {ScreenContext} context */
export async function mount({ root, signal }) {
  const list = h("div", { class: "card" });
  const draw = async () => {
    const { blocked } = await connection.request("blocks", {}, signal);
    fill(list, blocked.length ? h("ul", {}, ...blocked.map(row)) : t("blocked.nobody"));
  };
  await Promise.all([loadBundle("ui/safety"), draw()]);
  accessChanged.on(() => attempt(draw()), signal);
  setTitle(t("blocked.title"));
  root.append(
    h(
      "article",
      { class: "blocked stack" },
      h("h1", {}, t("blocked.title")),
      h("p", {}, t("blocked.how")),
      list,
      h("p", { class: "safety-advice" }, t("safety.grown_up")),
    ),
  );
}

/** @param {Blocked} blocked */
function row({ player, name: given }) {
  const name = legible(given) || t("blocked.nameless");
  const unblock = async () => {
    await connection.request("unblock", { player });
    toast(t("safety.unblock.done", { name }));
  };
  return h(
    "li",
    {},
    h("bdi", {}, name),
    h(
      "button",
      {
        class: "button",
        "aria-label": t("blocked.unblock.named", { name }),
        onclick: busyWith(unblock),
      },
      t("blocked.unblock"),
    ),
  );
}
