/** From a pasted list to cards. The server finds the names, and the teacher checks them. */
/** @import { ClubReadListOk, ListColumn, ListedName } from "../../../net/protocol.js" */
/** @import { Club } from "../club.js" */
import { hasString, t } from "../../../base/i18n.js";
import { keepDraft, keptDraft } from "../../../base/navigation.js";
import { Refusal } from "../../../net/connection.js";
import { cleanName } from "../../../net/identity.js";
import { choiceGroup } from "../../../ui/choice.js";
import { fill, h, setText } from "../../../ui/dom.js";
import { icon } from "../../../ui/icons.js";
import { toast } from "../../../ui/notices.js";
import { attempt, explain } from "../../../ui/refusals.js";
import { action, nameInput, note, section } from "../parts.js";
import { openSheet } from "./sheet.js";

// As JSON, with a tab or a quotation mark as two bytes, this still fits in a message.
const LIST_LENGTH = 20_000;
const TYPING_MS = 400;

/** @typedef {{columns: number[], joined: boolean}} Choice */

/** @param {Club} club */
export function draw(club) {
  const preview = h("div", { class: "club-part" });
  const attributes = {
    id: "club-list",
    rows: 5,
    wrap: "off",
    placeholder: t("add.example"),
    spellcheck: "false",
  };
  const text = h("textarea", attributes, keptDraft()?.text);
  let latest = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {Choice} [choice] */
  const read = async (choice) => {
    const mine = ++latest;
    const focused = preview.contains(document.activeElement) && document.activeElement?.id;
    const found = await previewOf(club, text.value, choice, (other) => attempt(read(other)));
    if (mine !== latest) return;
    fill(preview, found);
    preview.inert = false;
    if (focused) document.getElementById(focused)?.focus();
  };
  text.addEventListener("input", () => {
    // Until the new text has been read, its button would add the old names.
    preview.inert = true;
    latest++;
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (club.signal.aborted) return;
      keepDraft({ text: text.value });
      attempt(read());
    }, TYPING_MS);
  });
  attempt(read());
  return [
    section(
      t("club.add"),
      h("label", { class: "field" }, h("span", {}, t("add.paste")), text),
      note(t("add.how")),
    ),
    preview,
    h("a", { class: "quiet", href: club.address("settings") }, icon("link"), t("add.by_link")),
  ];
}

/**
 * @param {Club} club @param {string} pasted @param {Choice | undefined} choice
 * @param {(choice: Choice) => void} choose
 */
async function previewOf(club, pasted, choice, choose) {
  /** @param {string} why */
  const problem = (why) => section("", h("p", { class: "warning", role: "alert" }, why));
  // JSON would make six bytes of each of these, and the server refuses half a pair.
  const text = pasted.replace(/[^\P{Cc}\t\n\v]|\p{Cs}/gu, "").replaceAll("\v", "\n");
  if (!text.trim()) return undefined;
  if (text.length > LIST_LENGTH) return problem(t("add.too_long", { count: LIST_LENGTH }));
  try {
    const found = await club.ask("club_read_list", { text, ...choice });
    return section(
      t("add.check"),
      found.columns.length > 1 && columnChooser(found, Boolean(choice), choose),
      found.skipped.length > 0 && note(t("add.skipped", { lines: found.skipped.join(" / ") })),
      ...(found.names.length ? nameList(club, found.names) : [h("p", {}, t("add.none"))]),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { reason, line = 0 } = error.failure;
    return problem(reason === "stray_quote" ? t("add.quote", { line }) : explain(error.failure));
  }
}

/** @param {ClubReadListOk} found @param {boolean} isOpen @param {(choice: Choice) => void} choose */
function columnChooser({ columns, chosen, joined, unsure }, isOpen, choose) {
  /** @param {ListColumn} column */
  const box = ({ index, heading, samples }) => {
    const checked = chosen.includes(index);
    const next = checked ? chosen.filter((one) => one !== index) : [...chosen, index];
    const onchange = () => choose({ columns: next, joined: joined || chosen.length === 1 });
    const disabled = !next.length;
    return h(
      "label",
      {},
      h("input", { type: "checkbox", id: `column-${index}`, checked, disabled, onchange }),
      h("b", {}, heading ?? t("add.column", { count: index + 1 })),
      " ",
      h("small", {}, samples.join(" / ")),
    );
  };
  return h(
    "details",
    { class: "club-columns", open: unsure || isOpen },
    h("summary", { class: unsure && "warning" }, t(unsure ? "add.unsure" : "add.columns")),
    ...columns.map(box),
    chosen.length > 1 &&
      choiceGroup({
        name: "joined",
        label: t("add.joined"),
        choices: [true, false].map((value) => ({ value, label: t(`add.joined.${value}`) })),
        value: joined,
        onChange: (value) => choose({ columns: chosen, joined: value }),
      }),
  );
}

/** Each name can be mended or dropped. @param {Club} club @param {ListedName[]} listed */
function nameList(club, listed) {
  const rows = h("ol", { class: "club-names" });
  const wanted = () =>
    [...rows.querySelectorAll("input")]
      .filter((input) => !isMember(input))
      .flatMap(({ value }) => cleanName(value) || []);
  /** @param {HTMLInputElement} input */
  const isMember = (input) => input.value === input.defaultValue && "member" in input.dataset;
  const add = async () => {
    const { cards, existing } = await club.ask("club_add", { names: wanted() });
    if (existing.length) toast(t("add.existing", { names: existing.join(" / ") }));
    if (!cards.length) return;
    keepDraft(undefined);
    openSheet(
      club,
      cards.map(({ player }) => player),
    );
  };
  const button = action(null, "", add, "primary large pinned");
  const count = () => {
    const { length } = wanted();
    setText(button, length ? t("add.go", { count: length }) : t("add.nobody"));
    button.disabled = !length;
  };
  fill(rows, ...listed.map((one, index) => nameRow(one, index, count)));
  rows.addEventListener("input", count);
  count();
  return [rows, button];
}

/** @param {ListedName} listed @param {number} index @param {() => void} dropped */
function nameRow({ name, notes }, index, dropped) {
  const input = nameInput(`listed-${index}`, name);
  input.ariaLabel = t("add.name", { count: index + 1 });
  input.toggleAttribute("data-member", notes.includes("member"));
  const drop = () => {
    row.remove();
    dropped();
  };
  const remarks = notes.map((one) => `add.note.${one}`).filter(hasString);
  /** @type {HTMLElement} */
  const row = h(
    "li",
    {},
    input,
    h(
      "button",
      { class: "quiet", "aria-label": t("add.drop", { name }), onclick: drop },
      icon("close"),
    ),
    remarks.length > 0 && h("small", {}, remarks.map((key) => t(key)).join(" ")),
  );
  return row;
}
