/**
 * The messages of docs/clients/protocol.md, as types. Nothing here is loaded at run time.
 *
 * @typedef {Record<string, string | number | boolean>} Options
 * @typedef {{kind: "open" | "person" | "cpu", color: string, player?: string, name?: string,
 *   level?: string, bot?: boolean, offered?: boolean, resigned?: boolean}} Seat
 * @typedef {{per_move_ms?: number, total_ms?: number, increment_ms?: number}} TimeControl
 * @typedef {{public: boolean, chat: string, cover_after_ms: number | null,
 *   clock: TimeControl | null, cpu_pace_ms: number, hints: boolean,
 *   matched: boolean}} Settings
 * @typedef {{left_ms: number[], since: number | null}} Clocks
 * @typedef {{id: number, kind: string, seat: number, ply: number,
 *   waiting: number[]}} Offer
 * @typedef {{position: string, turn: number | null, finished: (number | null)[],
 *   facts: Record<string, any>, seat?: number, move?: string, path?: string[],
 *   covered?: boolean}} Frame
 * @typedef {{key: string, at: number, player: string, name?: string, seat?: number,
 *   text?: string, phrase?: string}} ChatLine
 * @typedef {{room: string, game: string, options: Options, status: Status, seats: Seat[],
 *   clock: TimeControl | null, ply: number, watching: number}} Listing
 * @typedef {"waiting" | "playing" | "ended"} Status
 */

/**
 * @typedef {{room: string, seq: number, mark: string}} Stamp
 * @typedef {Stamp & {game: string, options: Options, status: Status, seats: Seat[], host: string,
 *   settings: Settings, start: string, moves: string[], covered: number[], ply: number,
 *   turn: number | null, position: string, last: Frame, places: number[] | null,
 *   reason: string | null, clocks: Clocks | null, offer: Offer | null,
 *   starts_at: number | null, ended_at: number | null, rematch: string | null}} Room
 * @typedef {Stamp & (
 *   | Room & {type: "snapshot"}
 *   | {type: "seated", seats: Seat[], host: string, change: string, seat: number | null,
 *       finished?: (number | null)[]}
 *   | {type: "configured", settings: Settings}
 *   | {type: "started", turn: number, position: string, clocks?: Clocks}
 *   | Frame & {type: "moved", seat: number, ply: number, move: string, clocks?: Clocks}
 *   | {type: "timed", clocks: Clocks}
 *   | {type: "offered", offer: Offer | null, outcome?: string}
 *   | {type: "undone", seat: number, ply: number}
 *   | {type: "ended", places: number[], reason: string, position: string, at: number,
 *       clocks?: Clocks}
 *   | {type: "rematched", next: string}
 *   | {type: "noted"}
 * )} RoomEvent
 * @typedef {{connected: number[], covered: number[], watching: number}} Presence
 * @typedef {Presence & {type: "presence", room: string}
 *   | {type: "chat", room: string, lines: ChatLine[]}
 *   | {type: "listings", page: number, rooms: Listing[], pages: number}
 *   | {type: "closed", room: string, code: string, message: string}} Notice
 */

/**
 * @typedef {{code: string, message: string, reason?: string, hop?: number, ply?: number,
 *   line?: number, move?: string, game?: string, retry_after_ms?: number}} Failure
 * @typedef {{player: string, token: string, now: number, version: string,
 *   share_url: string | null}} Greeting
 * @typedef {{moves: string[], [guide: string]: any}} Legal
 * @typedef {Legal & {options: Options, layout: any, frames: Frame[], places: number[] | null,
 *   reason: string | null}} Preview
 * @typedef {{game: string, options: Options, players: string[], colors: string[],
 *   frames: Frame[], places: number[] | null, reason: string | null, record: string}} GameRecord
 * @typedef {{room: string, seat: number}} Joined
 * @typedef {{ply: number, cost: number, better: string, path: string[]}} Lesson
 * @typedef {{to_go: number[][], seats: {longest: number | null, lessons: Lesson[]}[]}} Review
 * @typedef {{hello: Greeting, ping: {now: number}, create: {room: string}, join: Joined,
 *   match: Joined, rematch: Joined, handover: {key: string}, legal: Legal & {ply: number},
 *   preview: Preview, export: GameRecord, import: GameRecord, qr: {rows: string[]},
 *   lobby: {rooms: Listing[], pages: number},
 *   hint: {ply: number, move: string, path: string[]}, review: Review}
 *   & Record<"watch" | "unwatch" | "leave" | "start" | "assign" | "configure" | "move" | "resign"
 *   | "propose" | "answer" | "say", unknown>} Replies
 */

export {};
