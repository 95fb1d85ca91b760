/** @import { Game, Prompt } from "../games/game.js" */
/** @import { Feed } from "../net/feed.js" */
/** @import { Replies, Room } from "../net/protocol.js" */

import { Emitter } from "../base/emitter.js";
import { t } from "../base/i18n.js";
import { access, accessChanged, organises } from "../net/access.js";
import { me } from "../net/my-games.js";
import { isLocal } from "../net/room.js";
import { connection } from "../net/session.js";
import { h } from "../ui/dom.js";
import { seatName } from "../ui/names.js";
import { TableBoard } from "./board.js";

/** A room on screen: what every component of the table reads, and the slots that it draws in. */
export class Table {
  #changed = new Emitter();
  /** @type {Prompt | null} */
  prompt = null;
  /** The host has removed this player, who cannot sit down again. */
  wasRemoved = false;
  /** @type {Feed | null} The next game at this table, once somebody has asked for it. */
  rematch = null;
  /** The result card has changed, and should be shown again. */
  resultWanted = new Emitter();

  /** @param {Feed} feed @param {Game} game @param {any} layout @param {AbortSignal} signal */
  constructor(feed, game, layout, signal) {
    this.feed = feed;
    this.game = game;
    this.layout = layout;
    this.signal = signal;
    this.slots = {
      /** A slim row above the seats: where this table belongs. */
      bar: h("div", { class: "table-bar" }),
      seats: h("ul", { class: "seats", "aria-label": t("table.seats") }),
      /** One inside each seat's card. */
      seat: this.room.seats.map(() => h("span", { class: "seat-extras" })),
      /** Above the board on a phone: what must be seen without scrolling. */
      top: h("div", { class: "table-top" }),
      /** Last in the card that is there while a player waits for the others to come. */
      waiting: h("div", { class: "table-waiting" }),
      /** Over the board. */
      overlay: h("div", { class: "table-overlay" }),
      status: h("div", { class: "table-status" }),
      actions: h("div", { class: "table-actions" }),
      /** In place of the actions, while there is something to answer. */
      questions: h("div", { class: "table-questions" }),
      /** Among the buttons under the places, at the end. */
      ending: h("div", { class: "row" }),
      /** Below everything on a phone, and beside the board on a wide screen. */
      panels: h("div", { class: "table-panels" }),
    };
    this.board = new TableBoard(this);
    feed.events.on(() => this.redraw(), signal);
    feed.notices.on(() => this.redraw(), signal);
    feed.caughtUp.on(() => this.redraw(), signal);
    connection.changed.on(() => this.redraw(), signal);
    accessChanged.on(() => this.redraw(), signal);
    connection.delays.on(() => this.redraw(), signal);
    this.board.playback.changed.on(() => this.redraw(), signal);
  }

  get room() {
    return /** @type {Room} */ (this.feed.room);
  }

  /** The frame on the board, which trails the room's while moves are animated. */
  get frame() {
    return this.board.playback.frame;
  }

  /** The seats that this browser plays. */
  get mySeats() {
    return [...this.room.seats.keys()].filter(
      (seat) => this.isMine(seat) && this.room.seats[seat].kind === "person",
    );
  }

  /** Whether any seat is this player's, even if resigned or only kept. */
  get hasSeat() {
    return this.room.seats.some((_, seat) => this.isMine(seat));
  }

  /** Whether the game is on, and this browser plays in it. */
  get isPlaying() {
    return this.room.status === "playing" && this.mySeats.length > 0;
  }

  /** Whether the person shares the table with others, or is about to. */
  get hasCompany() {
    const isForAnother = this.room.seats.some(
      ({ kind, player, offered }, seat) =>
        !this.isMine(seat) && (kind === "open" || player || offered),
    );
    return isForAnother || !this.hasSeat;
  }

  /** Whether it is played over days, so that nobody is expected to be here. */
  get isSlow() {
    return this.room.settings.pace === "slow";
  }

  /** Whether it is kept on this device, where nobody else can come to it. */
  get isLocal() {
    return isLocal(this.room.room);
  }

  get isHost() {
    return this.room.host === me();
  }

  /** Whether the operator has closed it. */
  get isClosed() {
    return !this.room.host && Boolean(this.room.settings.locked);
  }

  /** Whether this player organises the table's club or tournament. */
  get isOrganiser() {
    const { club, tournament } = this.room.settings;
    return !this.isClosed && (organises(club) || organises(tournament));
  }

  /** Whether this player may change the settings and remove people. */
  get mayModerate() {
    return (this.isHost || this.isOrganiser) && !this.room.settings.matched;
  }

  /** Whether its link would let a newcomer in. */
  get mayInvite() {
    const { club, tournament, locked } = this.room.settings;
    return !(club || tournament || locked || this.isLocal);
  }

  /** Whether an organiser has stopped the game. */
  get isPaused() {
    return Boolean(this.room.settings.paused) && this.room.status !== "ended";
  }

  /** The address of the set-up for another game like this, if the person can make one. */
  get setupAddress() {
    const { club, tournament } = this.room.settings;
    if (tournament || access().denied.create) return "";
    return `/#/new/${this.game.id}${club && this.hasCompany ? `/club/${club}` : ""}`;
  }

  /** Whether the game has ended and its last move has been shown. */
  get isOver() {
    return this.room.status === "ended" && this.board.playback.isIdle;
  }

  /** The seat to move on the board as it is shown. */
  get turn() {
    return this.room.status === "waiting" || this.isOver ? null : (this.frame.turn ?? null);
  }

  get isMyTurn() {
    return this.turn !== null && this.mySeats.includes(this.turn);
  }

  /**
   * Whether a seat is this player's, even if resigned or only kept.
   * @param {number} seat @param {Room} [room]
   */
  isMine(seat, room = this.room) {
    return room.seats[seat].player === me();
  }

  /** Whether a seat is somebody else's, who could be blocked or removed. @param {number} seat */
  isAnother(seat) {
    const { kind, player } = this.room.seats[seat];
    return kind !== "open" && !!player && !player.startsWith("erased-") && !this.isMine(seat);
  }

  /**
   * Names are fixed where chat is phrases only, or renaming would be free text. A club and a
   * tournament have their own names for their players.
   * @param {number} seat
   */
  mayRename(seat) {
    const { seats, settings, status } = this.room;
    if (settings.club || settings.tournament || access().card) return false;
    const isFixed = settings.chat !== "text" && Boolean(seats[seat].name);
    return this.mySeats.includes(seat) && status !== "ended" && !isFixed;
  }

  /** Whether this player, as the host, can give a seat to somebody else. @param {number} seat */
  mayAssign(seat) {
    const { status, seats, last, settings } = this.room;
    if (!(this.isHost || this.isOrganiser) || settings.tournament) return false;
    if (this.isMine(seat) || status === "ended") return false;
    if (settings.matched && seats[seat].kind === "person") return false;
    return status === "waiting" || !(settings.rated || seats[seat].player || last.finished[seat]);
  }

  /**
   * Whether "you" can only mean this seat, as it cannot on a shared device.
   * @param {number} seat
   */
  isYou(seat) {
    return this.isMine(seat) && seatsHeld(this.room, seat) === 1;
  }

  /** @param {number} seat @param {Room} [room] An earlier state of this room. */
  nameOf(seat, room = this.room) {
    const names = room.seats.map(({ name }, at) => (seatsHeld(room, at) === 1 ? name : null));
    const colors = room.seats.map((_, at) => this.colorOf(at, room));
    return seatName(names, colors, seat);
  }

  /** @param {number} seat @param {Room} [room] */
  colorOf(seat, room = this.room) {
    return this.game.sides?.[seat] ?? room.seats[seat].color;
  }

  /**
   * Call `draw` now, and whenever anything at the table changes.
   * @param {() => unknown} draw @param {AbortSignal} [signal] Stops it before the table closes.
   */
  render(draw, signal = this.signal) {
    this.#changed.on(draw, signal);
    draw();
  }

  redraw() {
    this.#changed.emit();
  }

  /** @param {Prompt | null} prompt */
  setPrompt(prompt) {
    this.prompt = prompt;
    this.redraw();
  }

  /**
   * Ask something about this room. It is sent even if the person leaves the screen meanwhile.
   * @template {keyof Replies} Type
   * @param {Type} type @param {object} [fields]
   */
  request(type, fields = {}) {
    return connection.request(type, { ...fields, room: this.room.room });
  }
}

/** How many seats the player in this one has. @param {Room} room @param {number} seat */
function seatsHeld({ seats }, seat) {
  return seats.filter(({ player }) => player && player === seats[seat].player).length;
}
