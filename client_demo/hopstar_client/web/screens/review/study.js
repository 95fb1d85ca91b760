/** @import { KindOfPiece } from "../../games/game.js" */
/** @import { Lesson, SeatReview } from "../../net/protocol.js" */
/** @import { Words } from "../../replay/caption.js" */
/** @import { Replay } from "../../replay/replay.js" */
import { t } from "../../base/i18n.js";
import { chainWords, lessonWords } from "./words.js";

/**
 * Whose moves are being looked at, and which of them is on the board. Every change of either goes
 * through the replay's `seeked`, which drops what was said and drawn before.
 */
export class Study {
  /** @type {SeatReview[]} Empty until the coach has answered. */
  seats = [];
  /** @type {Lesson | "chain" | null} */
  moment = null;
  /** @type {Words | null} */
  words = null;
  #kindOfPiece;

  /** @param {Replay} replay @param {number} seat @param {KindOfPiece} [kindOfPiece] */
  constructor(replay, seat, kindOfPiece) {
    const { colors, ownSeat, namesakes, levels } = replay.timeline;
    const firstPerson = [...colors.keys()].find((each) => !levels[each]);
    this.replay = replay;
    this.seat = seat < colors.length ? seat : (ownSeat ?? namesakes.at(0) ?? firstPerson ?? 0);
    this.#kindOfPiece = kindOfPiece;
    replay.seeked.on(() => {
      this.moment = this.words = null;
    }, replay.signal);
  }

  get lesson() {
    return this.moment === "chain" ? null : this.moment;
  }

  /** After a reload, the lesson that was on the board comes back. @param {SeatReview[]} seats */
  begin(seats) {
    const { ply, isAtEnd, isPlaying, timeline } = this.replay;
    this.seats = seats;
    const lesson = seats[this.seat].lessons.find((one) => one.ply === ply);
    if (lesson && !isPlaying) this.showLesson(lesson);
    else if (isAtEnd) {
      this.#say(null, { title: timeline.verdict || t("replay.review"), text: t("review.ready") });
    }
  }

  /** Turn to another player, at their worst move. @param {number} seat */
  choose(seat) {
    this.seat = seat;
    const [worst] = this.seats[seat].lessons;
    if (worst) this.showLesson(worst);
    else this.replay.goTo(this.replay.ply, false);
  }

  /** @param {Lesson} lesson */
  showLesson(lesson) {
    const { replay } = this;
    const isWorst = lesson === this.seats[this.seat].lessons[0];
    replay.compare(lesson.ply, { move: lesson.better, path: lesson.path });
    this.#say(lesson, lessonWords(replay.timeline, lesson, isWorst, this.#kindOfPiece));
  }

  /** @param {number} ply */
  showChain(ply) {
    this.replay.goTo(ply, false);
    this.replay.goTo(ply + 1);
    const isCostly = this.seats[this.seat].lessons.some((lesson) => lesson.ply === ply);
    this.#say("chain", chainWords(this.replay.timeline, ply, isCostly));
  }

  /** @param {Study["moment"]} moment @param {Words} words */
  #say(moment, words) {
    this.moment = moment;
    this.words = words;
    this.replay.changed.emit();
  }
}
