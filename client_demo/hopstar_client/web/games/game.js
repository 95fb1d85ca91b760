/**
 * All that the screens know of a game. Nothing here is loaded at run time.
 *
 * @import { Frame, Legal, Options } from "../net/protocol.js"
 */

/**
 * @typedef {object} Game
 * @property {string} id Its name on the wire, its folder, and the prefix of its strings.
 * @property {number[]} sizes The numbers of players on offer, the default first; 1 is a puzzle.
 * @property {string[]} [sides] The colour of each seat, where the rules fix it. Seat 0 then always
 *   starts, a person chooses a side and not a colour, and the room's own colours are not shown.
 * @property {string[]} [bundles] Bundles that it shares with other games, loaded with its own.
 * @property {boolean} [reviewable] Whether its engine can judge the moves of a finished game.
 * @property {() => Promise<KindOfPiece>} [loadPieceKinds] For the review to name a piece by.
 * @property {(rules: Options, players: number) => Options} optionsFor The options of `create` for
 *   what the rules form gave. `rules` comes from saved data, so it may be empty or wrong.
 * @property {(options: Options) => string} nameRules A word or two, such as a preset's name.
 * @property {(options: Options, layout: any) => string[]} listRules This table's rules, in brief.
 * @property {(config: ViewConfig) => View} createView
 * @property {(frame: Frame, seat: number, layout: any) => number | null} progress From 0 to 1.
 * @property {(frame: Frame, nameOf: (seat: number) => string, layout: any) => Commentary} describe
 * @property {(move: Move, frame: Frame, layout: any) => string} advise A move that could be made
 *   on this frame, in words, for a hint.
 * @property {{options: Options, position: string, moves: string[]}} [showcase] For the first page.
 * @property {string} [firstRank] The CPU for a newcomer, in a game whose CPUs have ranks.
 * @property {() => Promise<Ladder>} [loadLadder] For such a game.
 * @property {(options: Options) => number} [mostSteps] The longest head start, if it has handicaps.
 * @property {() => Promise<PuzzleBoard>} [loadPuzzleBoard] For the game that has puzzles.
 * @property {() => Promise<RulesForm>} [loadRulesForm]
 * @property {(signal: AbortSignal) => Promise<Chapter[]>} loadHelp
 * @property {() => Promise<AnalysisKit>} loadAnalysis
 *
 * @typedef {{move: string, notices: string[]}} Commentary The move in words, for screen readers,
 *   and anything else that everybody is told.
 * @typedef {(rules: Options, players: number, change: (rules: Options) => void)
 *   => Node[]} RulesForm
 * @typedef {{ranks: string[], levels: Record<string, string>, compiled: string[]}} Ladder The ranks,
 *   weakest first, the one that is nearest to each level, and the CPUs that only a server can run.
 * @typedef {"king" | "first" | "last" | "plain"} PieceKind
 * @typedef {(place: string, frame: Frame, layout: any) => PieceKind} KindOfPiece
 * @typedef {(config: ViewConfig, first: Frame, isCloseUp: boolean) => {view: View, focus(): void,
 *   pointAt(at: string | null): void}} PuzzleBoard A board that can ring a piece. A close-up has
 *   only the part with the pieces.
 * @typedef {{title: string, content: Node[]}} Chapter
 */

/**
 * @typedef {object} ViewConfig
 * @property {any} layout
 * @property {Options} options
 * @property {string[]} colors One for each seat.
 * @property {number} viewpoint The seat that is drawn at the bottom.
 * @property {ViewHandlers} [handlers] Without them, the board is only a picture.
 *
 * @typedef {object} ViewHandlers What a board asks of its screen while a move is entered.
 * @property {(move: Move) => void} play
 * @property {(prompt: Prompt | null) => void} prompt Say what to do next, with its buttons.
 * @property {(move: string) => void} refuse Find out and say why this move is not allowed.
 * @property {() => void} nudge The board was used while no move was on offer.
 *
 * @typedef {{move: string, path: string[], facts?: Frame["facts"]}} Move With the facts of the
 *   frame that it leads to, once there is one.
 * @typedef {{text: string, warning?: boolean, confirm?: {label: string, run(): void},
 *   cancel?: () => void}} Prompt
 */

/**
 * @typedef {object} View
 * @property {HTMLElement | SVGSVGElement} element It fits itself to the box that it is put in.
 * @property {(frame: Frame) => void} show Draw any frame at once, ending any animation.
 * @property {(move: Move, speed: number) => Promise<void>} animate Play a move on the frame that
 *   is shown. `show` follows, with the next frame or, after a refusal, the same one.
 * @property {(legal: Legal | null) => void} offer Let the person enter one of these moves, or none.
 * @property {(move: Move | null) => void} suggest Draw a move that could be made on the frame
 * shown,
 *   unlike the last move. It stays until null is given, or the next `show` or `animate`.
 */

/**
 * @typedef {object} AnalysisKit What the analysis board needs besides a view.
 * @property {(view: any, config: ViewConfig) => Surface} surfaceOf For a view with no handlers.
 * @property {(view: any, paths: string[][]) => void} [drawBest] Draw these moves, numbered from the
 *   best, in place of the last ones. Only a game that the server can `analyse` has it.
 *
 * @typedef {object} Setup A position as the editor holds it, which may be impossible.
 * @property {Map<string, string>} cells The letter on each place that has one.
 * @property {number} turn
 * @property {string[]} rights
 *
 * @typedef {object} Surface A board on which the editor puts pieces.
 * @property {SVGSVGElement} element
 * @property {string[]} places
 * @property {{letter: string, seat: number, label: string, picture(): SVGSVGElement}[]} palette
 * @property {(place: string) => {x: number, y: number, r: number}} spotOf In `element`'s units.
 * @property {(position: string) => Setup} read
 * @property {(setup: Setup) => string} write
 * @property {(cells: Setup["cells"]) => void} draw
 * @property {string} [king] What its king is called.
 * @property {(place: string) => string} [nameOf] For a place whose own name is not enough.
 * @property {(place: string) => boolean} [reveal] Enlarge the place, and say if it had to.
 * @property {(cells: Setup["cells"], place: string) => void} [toggle] Instead of a palette.
 * @property {(cells: Setup["cells"], start: Setup["cells"])
 *   => {right: string, label: string, fits: boolean}[]} [rights] What a position says besides its
 *   pieces, such as castling, and whether these pieces leave room for each.
 */

export {};
