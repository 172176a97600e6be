// The JSON between the page and the server. `view/` and `action.rs` hold the other end.

/** @typedef {"r" | "b" | "y" | "g"} Seat */
/** @typedef {"P" | "B" | "N" | "E" | "K" | "Bishop" | "Knight" | "R"} Kind */
/** @typedef {string} Square Such as `b1`. */
/** @typedef {string} Piece Such as `rN`. */
/** @typedef {Record<Square, Piece>} Pieces */
/** @typedef {{square: Square, piece: Piece}} Placed */

/**
 * @typedef {object} Move
 * @property {Piece} piece
 * @property {Square} from
 * @property {Square} to
 * @property {Placed[]} captures
 * @property {Placed[]} promotions
 */

/** @typedef {Move & {pieces: Pieces}} Step A move, with the board that it leaves. */

/**
 * @typedef {object} Turn
 * @property {number} node
 * @property {number} ply How many turns came before it.
 * @property {number} round
 * @property {Seat} seat
 * @property {number[]} dice Empty if there are none, or they are not known.
 * @property {Move[]} moves
 * @property {boolean} resigns
 * @property {string | null} site In modern, as chess.com writes it.
 * @property {string} marks Such as `?!`.
 * @property {boolean} commented
 * @property {Story[]} events
 */

/** @typedef {{kind: string, text: string}} Story Something that happened, with its rule. */
/** @typedef {{opening: Turn[], length: number, isMain: boolean}} Branch A line that leaves the one shown. */

/**
 * The line that is shown. Of a long one, only the turns near the frame are listed.
 * @typedef {object} TurnList
 * @property {number} length
 * @property {number} main How many of its turns are those of the main line.
 * @property {Turn[]} turns
 * @property {Branch[]} branches
 */

/**
 * @typedef {object} Standing
 * @property {Seat} seat
 * @property {number} points
 * @property {Piece[]} captured
 * @property {{seat: Seat, taken: boolean}[]} kings
 * @property {number | null} place By the points so far, where places count.
 * @property {boolean} out
 */

/**
 * What is on the table at the turn being looked at.
 * @typedef {object} Frame
 * @property {number} node
 * @property {string} comment
 * @property {Story[]} events
 * @property {number} ply
 * @property {string} fen
 * @property {string | null} fen4
 * @property {Seat} seat
 * @property {Pieces} pieces
 * @property {Standing[]} standings
 * @property {{square: Square, kind: Kind}[]} waiting Pawns on their far edge, and what for.
 * @property {{face: number, used: boolean, usable: boolean}[]} dice
 * @property {{ply: number, seat: Seat, dice: number[], steps: Step[], resigns: boolean}[]} recent The last turn of each seat.
 * @property {Step[]} made The moves of this turn so far.
 * @property {Step[]} moves The moves that a person may make now.
 * @property {boolean} mayEnd
 * @property {string | null} resignation What the button for it says, if a person may resign.
 * @property {number | null} quietLeft Turns until the game ends for want of progress, if few.
 * @property {{winners: Seat[], headline: string, reason: string} | null} outcome
 */

/** @typedef {{name: string, engine: string | null, level: number | null}} Player */

/**
 * @typedef {object} Line
 * @property {string} turn
 * @property {string | null} site
 * @property {Move[]} moves
 * @property {number | null} lead
 * @property {number | null} place
 * @property {{points: number[], wins: number[] | null, places: number[] | null} | null} forecast
 * @property {{margin: number | null, loss: number, lossMargin: number | null, isClose: boolean, wins: number} | null} trial
 */

/**
 * The best turns, by a search or by a rollout.
 * @typedef {object} Advice
 * @property {boolean} running
 * @property {number | null} depth
 * @property {{done: number, planned: number, verdict: string} | null} rollout In games for each turn.
 * @property {Line[]} lines
 */

/** @typedef {{dice: number[], chance: number, played: string, moves: Move[], lead: number, wins: number}} RollRow */

/**
 * What the host says of a draft position.
 * @typedef {object} Check
 * @property {string | null} problem
 * @property {string | null} fen
 * @property {string} variant
 * @property {boolean} isOver
 * @property {[Piece, string][]} pieces Those of the variant, each with its name in a FEN.
 * @property {boolean} countsKings Or else the seats that are out.
 */

/** @typedef {{loss: number, class: string | null, sign: string | null}} Verdict */
/** @typedef {Verdict & {ply: number, seat: Seat}} Slip An inaccuracy, or worse. */

/**
 * @typedef {object} Findings
 * @property {string} chart An SVG document.
 * @property {{seat: Seat, loss: number | null, luck: number | null}[]} accounts
 * @property {{seat: Seat, name: string, sentences: string[], turns: [number, string][]}[]} recaps
 * @property {string} caveat
 * @property {Slip[]} slips
 */

/**
 * @typedef {object} View
 * @property {number} version Grows with every change.
 * @property {number} revision Changes with the frame. A move names the one that it was made in.
 * @property {{name: string, levels: number | null}[]} engines With the highest level, if any.
 * @property {string} variant
 * @property {boolean} countsPlaces
 * @property {{face: number, kinds: Kind[]}[]} faces
 * @property {Player[]} players
 * @property {number} pace An engine's time for a turn, in milliseconds.
 * @property {string | null} analyst The engine that analyses, in analysis.
 * @property {number} game Changes with the game that is open.
 * @property {"unplayed" | "played" | "entered" | "pasted"} origin
 * @property {boolean} studying Whether a person moves for all seats.
 * @property {boolean} atHead Whether the end of the main line is shown.
 * @property {TurnList} list
 * @property {Frame} frame
 * @property {boolean} mayUndo
 * @property {boolean} mayRedo
 * @property {string | null} notice What the last change did.
 * @property {string[]} doubts About the record that the game came from.
 * @property {{running: boolean, depth: number | null, mean: number | null, rows: RollRow[]} | null} rolls
 * @property {Advice | null} advice
 * @property {{id: number, done: number, turns: number, shared: number, ready: boolean} | null} review
 * @property {{ply: number, verdict: Verdict | null} | null} retry The turn being tried again.
 * @property {{post: number, message: string}[]} faults
 * @property {string | null} warning
 */

/** @typedef {{do: string} & Record<string, unknown>} Action */

/**
 * @typedef {object} SavedGame
 * @property {number} id
 * @property {number} changed Milliseconds since 1970.
 * @property {string} variant
 * @property {string[]} names
 * @property {number[]} points
 * @property {number} turns
 * @property {number} sideTurns
 * @property {string} origin
 * @property {boolean} over
 */

/** @typedef {{next: number, lines: {engine: string, way: string, text: string}[]}} Traffic */

/**
 * @typedef {object} Host
 * @property {(path: string, options?: RequestInit) => Promise<Response>} send
 * @property {string} unreachable What to say if it does not answer.
 * @property {boolean} hasProcesses Whether its engines speak the protocol over pipes.
 * @property {(record: string) => Promise<string>} [linkTo] Makes an address that holds a record.
 * @property {(open: (record: string) => Promise<unknown>) => void} [onLink] Passes on those that are opened.
 */

export {};
