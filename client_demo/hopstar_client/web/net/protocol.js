// The messages that the server sends, as types. Nothing here is loaded at run time.
// Generated from the protocol's schema by `python scripts/browser_types.py`. Do not edit.

/**
 * What a player belongs to, and may do.
 *
 * `card` is the club whose card they signed in with. `organises` has the codes of clubs and
 * tournaments. `denied` has the reason for each of play, create, lobby and match that is refused.
 * @typedef {object} Access
 * @property {Membership[]} [clubs]
 * @property {string} [card]
 * @property {Entered[]} [tournaments]
 * @property {string[]} [organises]
 * @property {string[]} [blocked]
 * @property {Record<string, string>} [denied]
 */

/**
 * It replaces the `access` of `hello`.
 * @typedef {object} AccessChanged
 * @property {"access"} type
 * @property {Access} access
 */

/**
 * `games` counts those that have ended, up to 100.
 * @typedef {object} AccountOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Device[]} devices
 * @property {Passkey[]} passkeys
 * @property {number | null} recovery_code_at
 * @property {number} games
 */

/**
 * `lines` has the best first, and none if the game has ended.
 * @typedef {object} AnalyseOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Line[]} lines
 */

/**
 * @typedef {object} Announcement
 * @property {string} text
 * @property {number} at
 */

/**
 * The connection is alive. It is only for a client that asked at `hello`.
 * @typedef {object} Beat
 * @property {"beat"} type
 */

/**
 * @typedef {object} Blocked
 * @property {string} player
 * @property {string | null} name
 */

/**
 * @typedef {object} BlocksOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Blocked[]} blocked
 */

/**
 * `code` signs the member in, as the `link` of a `hello`. `qr` is as the rows of `qr`.
 * @typedef {object} Card
 * @property {string} player
 * @property {string} name
 * @property {string} code
 * @property {string[]} [qr]
 */

/**
 * New lines, or on `watch` the recent ones.
 * @typedef {object} Chat
 * @property {"chat"} type
 * @property {string} room
 * @property {ChatLine[]} lines
 */

/**
 * One of `text` and `phrase`, from a player's `seat` or, with none, from a spectator.
 *
 * `key` is unique, so that a client can drop a line that it has already shown. Everybody at the
 * table hears an `organiser` of its club or tournament.
 * @typedef {object} ChatLine
 * @property {string} key
 * @property {number} at
 * @property {string} player
 * @property {string} [name]
 * @property {number} [seat]
 * @property {string} [text]
 * @property {string} [phrase]
 * @property {boolean} [organiser]
 */

/**
 * Each seat's time as it stood at `since`. That of the seat to move has run from then.
 *
 * `since` is None while no clock runs: on a CPU's turn, in a pause and after the end.
 * @typedef {object} Clocks
 * @property {number[]} left_ms
 * @property {number | null} since
 */

/**
 * A watched room has expired, cannot be read or has removed the player. It is not watched.
 * @typedef {object} Closed
 * @property {"closed"} type
 * @property {string} room
 * @property {string} code
 * @property {string} message
 * @property {string} [reason]
 */

/**
 * `existing` are the names that were not added.
 * @typedef {object} ClubAddOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Card[]} cards
 * @property {string[]} existing
 */

/**
 * @typedef {object} ClubCardsOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Card[]} cards
 */

/**
 * The club that this connection follows.
 * @typedef {object} ClubChanged
 * @property {"club"} type
 * @property {ClubView} view
 */

/**
 * @typedef {object} ClubCreateOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} club
 */

/**
 * `role` is the asker's: organiser, member, applicant or None.
 * @typedef {object} ClubJoinOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} club
 * @property {string} title
 * @property {boolean} approval
 * @property {string | null} role
 */

/**
 * The counts are of the club's finished games that had at least two people.
 * @typedef {object} ClubMember
 * @property {string} player
 * @property {string} name
 * @property {boolean} organiser
 * @property {boolean} carded
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 */

/**
 * What organisers alone see. `key` is that of the joining link, and `joining` its state.
 *
 * `removed` are those who had cards, and can be given a new one or be erased.
 * @typedef {object} ClubOffice
 * @property {string} joining
 * @property {string} key
 * @property {ClubPerson[]} applicants
 * @property {ClubPerson[]} removed
 */

/**
 * @typedef {object} ClubOk
 * @property {"ok"} type
 * @property {string} id
 * @property {ClubView} view
 */

/**
 * @typedef {object} ClubPerson
 * @property {string} player
 * @property {string} name
 */

/**
 * `chosen` are the `columns` that were read, and `unsure` says that others might be the names.
 *
 * `skipped` has each line that had text but gave no name.
 * @typedef {object} ClubReadListOk
 * @property {"ok"} type
 * @property {string} id
 * @property {ListedName[]} names
 * @property {ListColumn[]} columns
 * @property {number[]} chosen
 * @property {boolean} joined
 * @property {boolean} unsure
 * @property {string[]} skipped
 */

/**
 * @typedef {object} ClubTournament
 * @property {string} tournament
 * @property {string | null} title
 * @property {string} game
 * @property {string} system
 * @property {"ended" | "playing" | "waiting"} status
 * @property {number} round
 * @property {number} created_at
 */

/**
 * `tables` are the games that have not ended, challenges among them, and `results` the latest
 * that have. Their seats have the names that members have now, and none for anybody else.
 * @typedef {object} ClubView
 * @property {string} club
 * @property {string} title
 * @property {string} chat
 * @property {boolean} strangers
 * @property {ClubMember[]} members
 * @property {string[]} here
 * @property {GameSummary[]} tables
 * @property {GameSummary[]} results
 * @property {ClubTournament[]} tournaments
 * @property {ClubOffice | null} office
 */

/**
 * @typedef {object} Configured
 * @property {"configured"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {Settings} settings
 */

/**
 * @typedef {object} CreateOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} room
 */

/**
 * A daily puzzle that was solved on its day.
 * @typedef {object} DayResult
 * @property {string} date
 * @property {number} misses
 * @property {number} hints
 */

/**
 * `current` marks the one that asks, and `notified` those that get notifications.
 * @typedef {object} Device
 * @property {string} device
 * @property {string | null} label
 * @property {number | null} added_at
 * @property {boolean} current
 * @property {boolean} notified
 */

/**
 * The game is over. No offer stands after this.
 * @typedef {object} Ended
 * @property {"ended"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {number[]} places
 * @property {string} reason
 * @property {string} position
 * @property {number} at
 * @property {Clocks} [clocks]
 */

/**
 * A tournament that the player is in. `room` is their table, while they have one to play at.
 * @typedef {object} Entered
 * @property {string} tournament
 * @property {string | null} title
 * @property {number} round
 * @property {string | null} room
 */

/**
 * A tournament that the player has entered, and the `name` that its standings have.
 * @typedef {object} Entry
 * @property {string} tournament
 * @property {string | null} title
 * @property {string | null} name
 */

/**
 * The reply to a refused request. Nothing has changed.
 * @typedef {object} Error
 * @property {"error"} type
 * @property {string | null} id
 * @property {string} code
 * @property {string} message
 * @property {string} [reason]
 * @property {number} [hop]
 * @property {number} [ply]
 * @property {number} [line]
 * @property {string} [move]
 * @property {number} [retry_after_ms]
 * @property {string} [game]
 * @property {string[]} [at]
 * @property {number} [seat]
 * @property {number} [wanted]
 */

/**
 * @typedef {object} FeedbackDueOk
 * @property {"ok"} type
 * @property {string} id
 * @property {boolean} due
 */

/**
 * A position, and the move that led to it unless it is the first.
 * @typedef {object} Frame
 * @property {string} position
 * @property {number | null} turn
 * @property {(number | null)[]} finished
 * @property {any} facts
 * @property {number} [seat]
 * @property {string} [move]
 * @property {string[]} [path]
 * @property {boolean} [covered]
 */

/**
 * A game with its text record, and what the player said in it that is still kept.
 * @typedef {object} GameData
 * @property {GameSummary} summary
 * @property {string} record
 * @property {ChatLine[]} chat
 * @property {RatingChange} [rating]
 */

/**
 * A row of a player's games. `deadline` is when the time of the seat to move runs out.
 *
 * `rated`, `unrated` and `offline` are as in the table's settings. `strangers` says that it was
 * among them.
 * @typedef {object} GameSummary
 * @property {string} room
 * @property {string} game
 * @property {Record<string, string | number | boolean>} options
 * @property {"ended" | "playing" | "waiting"} status
 * @property {string} pace
 * @property {Seat[]} seats
 * @property {number} ply
 * @property {number | null} turn
 * @property {boolean} my_turn
 * @property {string} position
 * @property {number | null} deadline
 * @property {number[] | null} places
 * @property {string | null} reason
 * @property {number} updated_at
 * @property {boolean} [rated]
 * @property {string | null} [unrated]
 * @property {boolean} [strangers]
 * @property {boolean} [offline]
 */

/**
 * @typedef {object} GamesOk
 * @property {"ok"} type
 * @property {string} id
 * @property {GameSummary[]} games
 * @property {string | null} next
 */

/**
 * @typedef {object} HandoverOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} key
 */

/**
 * `share_url` is where other devices reach this server, when the server knows it.
 *
 * `access` is left out when it would be empty.
 * @typedef {object} HelloOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} player
 * @property {string} token
 * @property {number} now
 * @property {string} version
 * @property {string | null} share_url
 * @property {Access} [access]
 */

/**
 * `ply` is the room's when the hint was asked for.
 * @typedef {object} HintOk
 * @property {"ok"} type
 * @property {string} id
 * @property {number} ply
 * @property {string} move
 * @property {string[]} path
 */

/**
 * The reply to `join`, `match` and `rematch`.
 * @typedef {object} JoinOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} room
 * @property {number} seat
 */

/**
 * `cost` is how many moves' worth worse than the best the move is.
 * @typedef {object} JudgeOk
 * @property {"ok"} type
 * @property {string} id
 * @property {number} cost
 */

/**
 * @typedef {object} Leader
 * @property {string} player
 * @property {string} name
 * @property {Rating} rating
 */

/**
 * In order, with the provisional ratings after the others.
 * @typedef {object} LeaderboardOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Leader[]} leaders
 */

/**
 * A game may add fields of its own, such as the Diamond Game's `hops`.
 * @typedef {object} LegalOk
 * @property {"ok"} type
 * @property {string} id
 * @property {number} ply
 * @property {string[]} moves
 */

/**
 * The move at `ply` lost about `cost` moves against `better`, whose holes are `path`.
 *
 * `hints` has the path of each hint that was given in that position, and not followed.
 * @typedef {object} Lesson
 * @property {number} ply
 * @property {number} cost
 * @property {string} better
 * @property {string[]} path
 * @property {string[][]} [hints]
 */

/**
 * A move, each seat's moves to go after it, and how many moves worse than the best it is.
 * @typedef {object} Line
 * @property {string} move
 * @property {string[]} path
 * @property {number[]} to_go
 * @property {number} cost
 */

/**
 * A code for the `link` of a `hello`. A recovery code does not expire.
 * @typedef {object} LinkOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} code
 * @property {number | null} expires_at
 */

/**
 * A column of a pasted list that has some text: its heading, and its first few cells.
 * @typedef {object} ListColumn
 * @property {number} index
 * @property {string | null} heading
 * @property {string[]} samples
 */

/**
 * `notes` has any of shortened, numbered (to tell it from another) and member (already one).
 * @typedef {object} ListedName
 * @property {string} name
 * @property {number} line
 * @property {string[]} notes
 */

/**
 * A public room, as the lobby shows it.
 * @typedef {object} Listing
 * @property {string} room
 * @property {string} game
 * @property {Record<string, string | number | boolean>} options
 * @property {"ended" | "playing" | "waiting"} status
 * @property {Seat[]} seats
 * @property {TimeControl | null} clock
 * @property {number} ply
 * @property {number} watching
 */

/**
 * The page of the lobby that this connection follows has changed.
 * @typedef {object} Listings
 * @property {"listings"} type
 * @property {number} page
 * @property {Listing[]} rooms
 * @property {number} pages
 */

/**
 * @typedef {object} LobbyOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Listing[]} rooms
 * @property {number} pages
 */

/**
 * A club with its `title` and its rule on chat, and the `name` that the player has in it.
 * @typedef {object} Membership
 * @property {string} club
 * @property {string} title
 * @property {string} name
 * @property {string} chat
 * @property {boolean} organiser
 */

/**
 * `finished` has the places taken so far, and `facts` what the game shows beside the board.
 *
 * `covered` says that a CPU moved for a person who was away or out of time.
 * @typedef {object} Moved
 * @property {"moved"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {number} seat
 * @property {number} ply
 * @property {string} move
 * @property {string[]} path
 * @property {string} position
 * @property {number | null} turn
 * @property {(number | null)[]} finished
 * @property {any} facts
 * @property {boolean} [covered]
 * @property {Clocks} [clocks]
 * @property {any} [legal]
 */

/**
 * Something private was recorded. It only advances `seq`.
 * @typedef {object} Noted
 * @property {"noted"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 */

/**
 * A question to the table. `id` is the `seq` that raised it; a takeback returns to `ply`.
 * @typedef {object} Offer
 * @property {number} id
 * @property {string} kind
 * @property {number} seat
 * @property {number} ply
 * @property {number[]} waiting
 */

/**
 * The standing offer changed. With none left, `outcome` is declined, withdrawn or lapsed.
 * @typedef {object} Offered
 * @property {"offered"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {Offer | null} offer
 * @property {string} [outcome]
 */

/**
 * The reply to any request that has no other.
 * @typedef {object} Ok
 * @property {"ok"} type
 * @property {string} id
 */

/**
 * The asker's record against somebody. For a CPU, `player` is `cpu:LEVEL`.
 * @typedef {object} Opponent
 * @property {string} player
 * @property {string | null} name
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} played_at
 */

/**
 * @typedef {object} OpponentsOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Opponent[]} opponents
 */

/**
 * What the player wrote in a report that is still kept.
 * @typedef {object} OwnReport
 * @property {number} made_at
 * @property {string} topic
 * @property {string} text
 */

/**
 * @typedef {object} Passkey
 * @property {string} passkey
 * @property {string | null} label
 * @property {number} added_at
 */

/**
 * WebAuthn's options, in their JSON form.
 * @typedef {object} PasskeyOptionsOk
 * @property {"ok"} type
 * @property {string} id
 * @property {any} options
 */

/**
 * @typedef {object} PingOk
 * @property {"ok"} type
 * @property {string} id
 * @property {number} now
 */

/**
 * The seats whose people are connected, those that a CPU covers, and the spectators' number.
 *
 * `spread` says that the room is watched on several nodes.
 * @typedef {object} Presence
 * @property {"presence"} type
 * @property {string} room
 * @property {number[]} connected
 * @property {number[]} covered
 * @property {number} watching
 * @property {boolean} [spread]
 */

/**
 * `frames` begins with the first position. `moves`, and what a game adds to them as in
 * `legal`, are those of the last.
 * @typedef {object} PreviewOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Record<string, string | number | boolean>} options
 * @property {any} layout
 * @property {Frame[]} frames
 * @property {number[] | null} places
 * @property {string | null} reason
 * @property {string[]} moves
 */

/**
 * `streak` is the length of the latest run of days, which ended on the first of `days`.
 *
 * `mistakes` is how many from the player's own games wait to be practised.
 * @typedef {object} Progress
 * @property {number} rating
 * @property {number} solved
 * @property {number} streak
 * @property {number} longest_streak
 * @property {DayResult[]} days
 * @property {number} mistakes
 */

/**
 * @typedef {object} PushKeyOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} key
 */

/**
 * All that is kept of a player's puzzles.
 * @typedef {object} PuzzleData
 * @property {PuzzleResult[]} results
 * @property {DayResult[]} days
 * @property {Task[]} mistakes
 */

/**
 * `change` is what the first result for this puzzle did to the rating, if it was the latest.
 * @typedef {object} PuzzleDoneOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Progress} progress
 * @property {number} change
 */

/**
 * The reply to `puzzle` and `practice`.
 * @typedef {object} PuzzleOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Task} task
 */

/**
 * @typedef {object} PuzzleProgressOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Progress} progress
 */

/**
 * A player's first go at a puzzle. `rating` is the puzzle's.
 * @typedef {object} PuzzleResult
 * @property {string} puzzle
 * @property {number} rating
 * @property {boolean} solved
 * @property {number} misses
 * @property {number} hints
 * @property {number} at
 */

/**
 * `rest` completes a solution. It is empty once the puzzle is solved, and null if the moves
 * cannot meet par.
 * @typedef {object} PuzzleTryOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string[] | null} rest
 */

/**
 * A string of 0 (light) and 1 (dark) for each row, without the quiet border.
 * @typedef {object} QrOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string[]} rows
 */

/**
 * A solo race. `known` is the shortest line known, and `best` the fewest moves in which the
 * player has finished it, in `room`.
 * @typedef {object} Race
 * @property {Record<string, string | number | boolean>} options
 * @property {string} start
 * @property {string[]} known
 * @property {number | null} best
 * @property {string | null} room
 */

/**
 * With the archive down `has_bests` is false, and no race has a `best`.
 * @typedef {object} RacesOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Race[]} races
 * @property {boolean} has_bests
 */

/**
 * `rank` is the strongest CPU that the player is a match for. `next` is None at the top.
 *
 * `points` rise by 100 a rank from 0 at the lowest, and `progress` is the part of the way to
 * `next`. `mu` and `sigma` are openskill's. A `provisional` rating needs more `games` to be sure.
 * @typedef {object} Rating
 * @property {string} game
 * @property {string} rank
 * @property {string | null} next
 * @property {number} progress
 * @property {number} points
 * @property {number} games
 * @property {boolean} provisional
 * @property {number} mu
 * @property {number} sigma
 */

/**
 * What a game that ended `at` did to a rating. Before the first game, `before.games` is 0.
 * @typedef {object} RatingChange
 * @property {string} room
 * @property {number} at
 * @property {number} place
 * @property {Rating} before
 * @property {Rating} after
 */

/**
 * `ranks` are the game's, from the lowest.
 * @typedef {object} RatingHistoryOk
 * @property {"ok"} type
 * @property {string} id
 * @property {RatingChange[]} changes
 * @property {number | null} next
 * @property {string[]} ranks
 */

/**
 * None if the game has not ended, or did not count for this player.
 * @typedef {object} RatingResultOk
 * @property {"ok"} type
 * @property {string} id
 * @property {RatingChange | null} change
 */

/**
 * `listed_as` is the player's name on the public leaderboards, if they have opted in.
 * @typedef {object} RatingsOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Rating[]} ratings
 * @property {string | null} listed_as
 */

/**
 * The reply to `export` and `import`. `record` is the text to save.
 * @typedef {object} RecordOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} game
 * @property {Record<string, string | number | boolean>} options
 * @property {string[]} players
 * @property {string[]} colors
 * @property {Frame[]} frames
 * @property {number[] | null} places
 * @property {string | null} reason
 * @property {string} record
 */

/**
 * The table has moved on to the room `next`.
 * @typedef {object} Rematched
 * @property {"rematched"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {string} next
 */

/**
 * `to_go` has, after each move, every seat's estimated number of moves to finish.
 * @typedef {object} ReviewOk
 * @property {"ok"} type
 * @property {string} id
 * @property {number[][]} to_go
 * @property {SeatReview[]} seats
 */

/**
 * A review waits behind `ahead` others, or has judged `done` of its `total` moves.
 *
 * For a record, `room` is empty.
 * @typedef {object} Reviewing
 * @property {"reviewing"} type
 * @property {string} room
 * @property {number} ahead
 * @property {number} done
 * @property {number} total
 */

/**
 * Who plays a side.
 *
 * An `open` seat with a `player` is kept for that player. A `cpu` seat with a `player` was
 * resigned by them, and one that is `offered` goes to the next person who joins. A `late`
 * player was away when the game started: while any seat is, no clock runs and none is covered.
 * A `forfeited` seat scores nothing in its tournament, whatever its place.
 * @typedef {object} Seat
 * @property {"cpu" | "open" | "person"} kind
 * @property {string} color
 * @property {string} [player]
 * @property {string} [name]
 * @property {string} [level]
 * @property {boolean} [bot]
 * @property {boolean} [offered]
 * @property {boolean} [resigned]
 * @property {boolean} [late]
 * @property {boolean} [forfeited]
 */

/**
 * The ply of a seat's longest chain, if it made one, and its costliest moves, worst first.
 * @typedef {object} SeatReview
 * @property {number | null} longest
 * @property {Lesson[]} lessons
 */

/**
 * The seats or the host changed. `seat` is the one concerned, where there is just one.
 *
 * `change` is joined, renamed, left, removed, assigned, handed_over, resigned, timeout, forfeit,
 * host or gathered. After resigned, timeout and forfeit, `finished` has the places taken so far.
 * @typedef {object} Seated
 * @property {"seated"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {Seat[]} seats
 * @property {string} host
 * @property {string} change
 * @property {number | null} seat
 * @property {(number | null)[]} [finished]
 */

/**
 * @typedef {(
 *   | Ok
 *   | HelloOk
 *   | PingOk
 *   | CreateOk
 *   | JoinOk
 *   | HandoverOk
 *   | SpectatorsOk
 *   | LegalOk
 *   | HintOk
 *   | ReviewOk
 *   | PreviewOk
 *   | RecordOk
 *   | LobbyOk
 *   | QrOk
 *   | AnalyseOk
 *   | JudgeOk
 *   | GamesOk
 *   | OpponentsOk
 *   | LinkOk
 *   | AccountOk
 *   | PasskeyOptionsOk
 *   | PushKeyOk
 *   | TakeoutOk
 *   | ClubCreateOk
 *   | ClubOk
 *   | ClubReadListOk
 *   | ClubAddOk
 *   | ClubCardsOk
 *   | ClubJoinOk
 *   | TournamentCreateOk
 *   | TournamentOk
 *   | TournamentExportOk
 *   | BlocksOk
 *   | FeedbackDueOk
 *   | RatingsOk
 *   | RatingHistoryOk
 *   | RatingResultOk
 *   | LeaderboardOk
 *   | PuzzleOk
 *   | PuzzleTryOk
 *   | PuzzleDoneOk
 *   | PuzzleProgressOk
 *   | RacesOk
 *   | UploadOk
 *   | Error
 *   | Snapshot
 *   | Seated
 *   | Configured
 *   | Started
 *   | Moved
 *   | Timed
 *   | Offered
 *   | Undone
 *   | Ended
 *   | Rematched
 *   | Noted
 *   | Beat
 *   | Presence
 *   | Chat
 *   | Listings
 *   | Closed
 *   | AccessChanged
 *   | Reviewing
 *   | ClubChanged
 *   | TournamentChanged
 * )} ServerMessage
 */

/**
 * The rules of the table, as against those of the game.
 *
 * `matched` marks a table of strangers from quick match, whose host cannot change these.
 * `cover_turns` is how many turns in a row a CPU covers before the game waits; None is any number.
 * A `locked` table lets nobody new in. One of a `club` is for that club's members alone.
 * `screened` marks a private one that may seat strangers: it was public, or is their challenge.
 * `rated` never changes. If it is false, `unrated` says why: position, handicap, offline, solo,
 * shared, no_people, hints, or casual if nobody asked for it. An `offline` game was played on a
 * device, and uploaded when it had ended.
 * @typedef {object} Settings
 * @property {boolean} public
 * @property {string} chat
 * @property {number | null} cover_after_ms
 * @property {TimeControl | null} clock
 * @property {number} cpu_pace_ms
 * @property {boolean} [hints]
 * @property {boolean} [matched]
 * @property {string} [pace]
 * @property {number} [cover_turns]
 * @property {boolean} [locked]
 * @property {string} [club]
 * @property {string} [tournament]
 * @property {boolean} [paused]
 * @property {boolean} [rated]
 * @property {string | null} [unrated]
 * @property {boolean} [screened]
 * @property {boolean} [offline]
 */

/**
 * The whole room. It replaces what the client knew.
 *
 * `last` is the present position with the move that led to it, `covered` the plies that a CPU
 * played for a person, and `starts_at` the time when CPUs take a quick match's open seats.
 * @typedef {object} Snapshot
 * @property {"snapshot"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {string} game
 * @property {Record<string, string | number | boolean>} options
 * @property {"ended" | "playing" | "waiting"} status
 * @property {Seat[]} seats
 * @property {string} host
 * @property {Settings} settings
 * @property {string} start
 * @property {string[]} moves
 * @property {number[]} covered
 * @property {number} ply
 * @property {number | null} turn
 * @property {string} position
 * @property {Frame} last
 * @property {number[] | null} places
 * @property {string | null} reason
 * @property {Clocks | null} clocks
 * @property {Offer | null} offer
 * @property {number | null} starts_at
 * @property {number | null} ended_at
 * @property {string | null} rematch
 * @property {any} [legal]
 */

/**
 * @typedef {object} Spectator
 * @property {string} player
 * @property {string | null} name
 */

/**
 * The latest to arrive come first. In a crowd only those are listed.
 * @typedef {object} SpectatorsOk
 * @property {"ok"} type
 * @property {string} id
 * @property {Spectator[]} spectators
 */

/**
 * `status` is in, absent (not paired until they are back) or left.
 * @typedef {object} Standing
 * @property {string} player
 * @property {string | null} name
 * @property {number} rank
 * @property {number} points
 * @property {number} played
 * @property {number} wins
 * @property {number[]} tie_breaks
 * @property {string} status
 * @property {boolean} here
 */

/**
 * @typedef {object} Started
 * @property {"started"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {number} turn
 * @property {string} position
 * @property {Clocks} [clocks]
 * @property {any} [legal]
 */

/**
 * Each page has the player's `ratings`, and their name on the public leaderboards.
 *
 * Only the first has their `tournaments`, blocks, `reports`, `feedback` and `puzzles`.
 * @typedef {object} TakeoutOk
 * @property {"ok"} type
 * @property {string} id
 * @property {GameData[]} games
 * @property {string | null} next
 * @property {Rating[]} [ratings]
 * @property {string} [listed_as]
 * @property {Entry[]} [tournaments]
 * @property {Blocked[]} [blocked]
 * @property {OwnReport[]} [reports]
 * @property {string} [feedback]
 * @property {PuzzleData} [puzzles]
 */

/**
 * A puzzle. One from the asker's own game has no `rating`, but its `room` and `ply`, and the
 * move that they `played`. `lesson` is the way of moving that it teaches.
 * @typedef {object} Task
 * @property {string} puzzle
 * @property {string} kind
 * @property {Record<string, string | number | boolean>} options
 * @property {string} position
 * @property {number} par
 * @property {number} [rating]
 * @property {string} [lesson]
 * @property {string} [room]
 * @property {number} [ply]
 * @property {string} [played]
 */

/**
 * What the organiser chose. `points` has those for each place, and `tie_breaks` their order.
 * @typedef {object} Terms
 * @property {string} game
 * @property {Record<string, string | number | boolean>} options
 * @property {string} system
 * @property {number} table_size
 * @property {string} odd
 * @property {string} cpu_level
 * @property {number} cpu_pace_ms
 * @property {TimeControl} clock
 * @property {string} chat
 * @property {number} wait_ms
 * @property {boolean} auto_rounds
 * @property {number | null} duration_ms
 * @property {number[]} points
 * @property {number} bye_points
 * @property {string[]} tie_breaks
 * @property {boolean} [rated]
 */

/**
 * Either a limit for each move, or a total with an increment.
 * @typedef {object} TimeControl
 * @property {number} [per_move_ms]
 * @property {number} [total_ms]
 * @property {number} [increment_ms]
 */

/**
 * The clocks were paused, resumed or corrected.
 * @typedef {object} Timed
 * @property {"timed"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {Clocks} clocks
 */

/**
 * The tournament that this connection follows. `view` has an empty `id`.
 * @typedef {object} TournamentChanged
 * @property {"tournament"} type
 * @property {TournamentOk} view
 */

/**
 * @typedef {object} TournamentCreateOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} tournament
 */

/**
 * `csv` is the text to save as UTF-8. It begins with a byte order mark.
 * @typedef {object} TournamentExportOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} csv
 */

/**
 * `next_round_at` is when the next round starts by itself, and `ends_at` when an arena ends.
 *
 * Between rounds with no `next_round_at`, it may be `waiting_for` players or an organiser.
 * An arena's `tables` are those in play, and its `results` the latest to end.
 * @typedef {object} TournamentOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} tournament
 * @property {string | null} title
 * @property {string | null} club
 * @property {string} organiser
 * @property {Terms} terms
 * @property {"ended" | "playing" | "waiting"} status
 * @property {boolean} paused
 * @property {number} round
 * @property {number | null} rounds
 * @property {number | null} next_round_at
 * @property {number | null} ends_at
 * @property {TournamentTable[]} tables
 * @property {string[]} byes
 * @property {Standing[]} standings
 * @property {Announcement | null} announcement
 * @property {string | null} waiting_for
 * @property {TournamentTable[]} [results]
 */

/**
 * `players` are in seat order, with None for a CPU. `forfeits` are seats that score nothing.
 * @typedef {object} TournamentTable
 * @property {string} room
 * @property {number} round
 * @property {number} number
 * @property {(string | null)[]} players
 * @property {number[] | null} places
 * @property {number[]} forfeits
 * @property {boolean} corrected
 */

/**
 * Moves were taken back, to leave `ply`. A snapshot follows.
 * @typedef {object} Undone
 * @property {"undone"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} mark
 * @property {number} seat
 * @property {number} ply
 */

/**
 * `room` is the game's code on this server.
 * @typedef {object} UploadOk
 * @property {"ok"} type
 * @property {string} id
 * @property {string} room
 */

/**
 * The reply to each type of request.
 * @typedef {object} Replies
 * @property {HelloOk} hello
 * @property {PingOk} ping
 * @property {CreateOk} create
 * @property {JoinOk} match
 * @property {JoinOk} join
 * @property {Ok} watch
 * @property {Ok} unwatch
 * @property {Ok} leave
 * @property {Ok} start
 * @property {Ok} assign
 * @property {Ok} configure
 * @property {SpectatorsOk} spectators
 * @property {Ok} remove
 * @property {Ok} adjudicate
 * @property {HandoverOk} handover
 * @property {LegalOk} legal
 * @property {Ok} move
 * @property {Ok} resign
 * @property {Ok} propose
 * @property {Ok} answer
 * @property {JoinOk} rematch
 * @property {Ok} say
 * @property {HintOk} hint
 * @property {ReviewOk} review
 * @property {RecordOk} export
 * @property {RecordOk} import
 * @property {PreviewOk} preview
 * @property {LobbyOk} lobby
 * @property {QrOk} qr
 * @property {AnalyseOk} analyse
 * @property {ReviewOk} review_record
 * @property {JudgeOk} judge
 * @property {PuzzleOk} puzzle
 * @property {PuzzleTryOk} puzzle_try
 * @property {RacesOk} races
 * @property {GamesOk} games
 * @property {OpponentsOk} opponents
 * @property {Ok} put_away
 * @property {LinkOk} link
 * @property {LinkOk} recovery_code
 * @property {AccountOk} account
 * @property {Ok} remove_device
 * @property {PasskeyOptionsOk} passkey_options
 * @property {Ok} add_passkey
 * @property {LinkOk} use_passkey
 * @property {Ok} remove_passkey
 * @property {PushKeyOk} push_key
 * @property {Ok} subscribe
 * @property {Ok} unsubscribe
 * @property {TakeoutOk} takeout
 * @property {Ok} erase
 * @property {ClubCreateOk} club_create
 * @property {ClubOk} club
 * @property {Ok} club_unfollow
 * @property {Ok} club_configure
 * @property {Ok} club_delete
 * @property {ClubReadListOk} club_read_list
 * @property {ClubAddOk} club_add
 * @property {ClubCardsOk} club_cards
 * @property {ClubCardsOk} club_replace_card
 * @property {Ok} club_rename
 * @property {Ok} club_set_role
 * @property {Ok} club_remove
 * @property {ClubJoinOk} club_look
 * @property {ClubJoinOk} club_join
 * @property {TournamentCreateOk} tournament_create
 * @property {TournamentOk} tournament
 * @property {Ok} tournament_unfollow
 * @property {Ok} tournament_join
 * @property {Ok} tournament_leave
 * @property {Ok} tournament_start
 * @property {Ok} tournament_pause
 * @property {Ok} tournament_announce
 * @property {Ok} tournament_correct
 * @property {Ok} tournament_finish_round
 * @property {Ok} tournament_end
 * @property {TournamentExportOk} tournament_export
 * @property {Ok} block
 * @property {Ok} unblock
 * @property {BlocksOk} blocks
 * @property {Ok} report
 * @property {FeedbackDueOk} feedback_due
 * @property {Ok} feedback
 * @property {Ok} redeem
 * @property {RatingsOk} ratings
 * @property {RatingHistoryOk} rating_history
 * @property {RatingResultOk} rating_result
 * @property {LeaderboardOk} leaderboard
 * @property {Ok} list_me
 * @property {PuzzleOk} practice
 * @property {PuzzleDoneOk} puzzle_done
 * @property {PuzzleProgressOk} puzzle_progress
 * @property {UploadOk} upload
 * @property {Ok} discard
 */

/**
 * The client's own names for parts of the above.
 * @typedef {Extract<ServerMessage, {seq: number}>} RoomEvent
 * @typedef {Exclude<ServerMessage, RoomEvent | Ok | Error>} Notice
 * @typedef {Omit<Snapshot, "type">} Room
 * @typedef {Snapshot["options"]} Options
 * @typedef {Omit<Error, "type" | "id">} Failure
 * @typedef {{moves: string[], [addedByTheGame: string]: any}} Legal
 */

export {};
