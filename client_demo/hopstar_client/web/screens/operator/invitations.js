/** @import { Desk, Invitation } from "./desk.js" */
import { t } from "../../base/i18n.js";
import { LEAVE_LINE, shareable } from "../../net/session.js";
import { choiceGroup } from "../../ui/choice.js";
import { copyText } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { qrCode } from "../../ui/qr.js";
import {
  button,
  form,
  labelled,
  list,
  note,
  row,
  section,
  textInput,
  ticked,
  typed,
} from "./parts.js";

const LABEL_LENGTH = 48;

/** @param {Desk} desk @param {AbortSignal} signal */
export async function invitations(desk, signal) {
  const listed = h("div");
  const label = textInput(LABEL_LENGTH, false);
  let places = 1;
  const draw = async () => {
    /** @type {Invitation[]} */
    const all = await desk.ask("invitations");
    const rows = all.map((one) =>
      row(
        [h("bdi", {}, labelOf(one)), note(t("operator.invite.used", one))],
        button(t("operator.invite.link"), async () => showLink(one.code, signal)),
        button(t("operator.revoke"), async () => askToRevoke(desk, one, draw)),
      ),
    );
    fill(listed, list(rows, t("operator.invite.none")));
  };
  const invite = async () => {
    showLink(await desk.ask("invite", { label: typed(label), places }), signal);
    label.value = "";
    await draw();
  };
  const size = choiceGroup({
    name: "places",
    label: t("operator.invite.places"),
    choices: [1, 10, 50, 1000].map((value) => ({ value, label: String(value) })),
    value: places,
    onChange: (chosen) => {
      places = chosen;
    },
  });
  await draw();
  const make = h("button", { class: "button primary" }, t("operator.invite"));
  const maker = form(invite, labelled(t("operator.invite.label"), label), size, make);
  return section(t("operator.invitations"), listed, maker);
}

/** @param {Invitation} invitation */
const labelOf = ({ label, code }) => label || `${code.slice(0, 4)}…`;

/** @param {string} code @param {AbortSignal} signal */
function showLink(code, signal) {
  const { url } = shareable(`/${LEAVE_LINE}#/invitation/${code}`);
  const outcome = h("p", { role: "status", class: "note" });
  const copy = async () => {
    outcome.textContent = t((await copyText(url)) ? "report.copied" : "app.copy_failed");
  };
  const title = t("operator.invitations");
  openDialog(
    title,
    h("div", { class: "operator-qr" }, qrCode(url, signal)),
    h("input", { type: "text", readonly: true, value: url, "aria-label": title }),
    outcome,
    button(t("app.copy"), copy, "primary"),
  );
}

/** @param {Desk} desk @param {Invitation} invitation @param {() => Promise<void>} done */
function askToRevoke(desk, invitation, done) {
  const withdraw = h("input", { type: "checkbox" });
  const revoke = async () => {
    dialog.close();
    await desk.ask("revoke", { code: invitation.code, withdraw: withdraw.checked });
    await done();
  };
  const dialog = openDialog(
    labelOf(invitation),
    h("p", {}, t("operator.revoke.how")),
    invitation.used > 0 && ticked(t("operator.revoke.withdraw"), withdraw),
    button(t("operator.revoke"), revoke, "danger"),
  );
}
