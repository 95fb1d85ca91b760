/** @import { ClubView, Failure, Replies } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/dom.js" */
import { Emitter } from "../../base/emitter.js";
import { t } from "../../base/i18n.js";
import { accessChanged } from "../../net/access.js";
import { follow } from "../../net/following.js";
import { connection } from "../../net/session.js";
import { fill, h } from "../../ui/dom.js";
import { legible } from "../../ui/names.js";
import { betweenPresses } from "../../ui/pressing.js";

/** A club's page, kept current. */
export class Club {
  changed = new Emitter();
  /** @type {Emitter<Failure>} */
  refused = new Emitter();
  /** It is there from the first `changed`. @type {ClubView} */
  view = /** @type {any} */ (undefined);
  #readAgain;

  /** @param {string} code @param {AbortSignal} signal */
  constructor(code, signal) {
    this.code = code;
    this.signal = signal;
    /** @param {{view: ClubView}} news */
    const show = ({ view }) => {
      this.view = view;
      this.changed.emit();
    };
    this.#readAgain = follow(
      {
        type: "club",
        fields: () => ({ club: code, follow: true }),
        stop: ["club_unfollow", {}],
        show,
        hear: (notice) =>
          notice.type === "club" && notice.view.club === this.view?.club && show(notice),
        refused: (failure) => this.refused.emit(failure),
      },
      signal,
    );
    // A new organiser is sent the office only when they ask again.
    accessChanged.on(this.#readAgain, signal);
  }

  get me() {
    return connection.greeting?.player ?? "";
  }

  /** @param {string} [part] */
  address(part) {
    return `/#/club/${this.code}${part ? `/${part}` : ""}`;
  }

  /** @param {string} [player] */
  member(player) {
    return this.view.members.find((one) => one.player === player);
  }

  /** @param {string} [player] */
  nameOf(player) {
    return legible(this.member(player)?.name) || t("club.former");
  }

  /** @template {keyof Replies} Type @param {Type} type @param {object} [fields] */
  ask(type, fields) {
    return connection.request(type, { club: this.code, ...fields }, this.signal);
  }

  /**
   * Ask for a change, and show it without waiting for the next push.
   * @template {keyof Replies} Type @param {Type} type @param {object} [fields]
   */
  async change(type, fields) {
    const reply = await this.ask(type, fields);
    await this.#readAgain();
    return reply;
  }

  /** @type {() => Promise<void>} */
  retry = () => this.#readAgain();

  /**
   * A part of the page that is drawn again only when what `pick` gives has changed, so that the
   * others keep their focus and what is typed in them.
   * @template T @param {(view: ClubView) => T} pick @param {(picked: T) => Child} make
   */
  part(pick, make) {
    const box = h("div", { class: "club-part" });
    /** @type {string | undefined} */
    let shown;
    const draw = () => {
      const picked = pick(this.view);
      if (JSON.stringify([picked]) === shown) return;
      shown = JSON.stringify([picked]);
      const focused = box.contains(document.activeElement) && document.activeElement?.id;
      fill(box, make(picked));
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    };
    draw();
    this.changed.on(betweenPresses(box, draw), this.signal);
    return box;
  }
}
