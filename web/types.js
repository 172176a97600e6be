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
 * @property {number} ply How many turns came before it.
 * @property {number} round
 * @property {Seat} seat
 * @property {number[]} dice Empty if there are none, or they are not known.
 * @property {Move[]} moves
 * @property {boolean} resigns
 * @property {string} comment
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
 * @property {{winners: Seat[], reason: string} | null} outcome
 */

/** @typedef {{name: string, engine: string | null, level: number | null}} Player */

/**
 * @typedef {object} Line
 * @property {string} turn
 * @property {Move[]} moves
 * @property {number | null} lead
 * @property {number | null} place
 * @property {{points: number[], wins: number[] | null, places: number[] | null} | null} forecast
 * @property {{margin: number | null, loss: number, lossMargin: number | null, wins: number} | null} trial
 */

/**
 * The best turns, by a search or by a rollout.
 * @typedef {object} Advice
 * @property {boolean} running
 * @property {number | null} depth
 * @property {{done: number, planned: number} | null} rollout In games for each turn.
 * @property {Line[]} lines
 */

/** @typedef {{loss: number, class: string | null, sign: string | null}} Verdict */
/** @typedef {Verdict & {ply: number, seat: Seat}} Slip An inaccuracy, or worse. */

/**
 * @typedef {object} Findings
 * @property {string} chart An SVG document.
 * @property {{seat: Seat, loss: number | null, luck: number | null}[]} accounts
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
 * @property {Turn[]} turns
 * @property {number} shared How many of `turns` are the game's own; analysis may depart from it.
 * @property {Frame} frame
 * @property {boolean} mayUndo
 * @property {string | null} dispute Why the points differ from those that the record states.
 * @property {Advice | null} advice
 * @property {{id: string, done: number, turns: number, ready: boolean} | null} review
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
 * @property {boolean} over
 */

/** @typedef {{next: number, lines: {engine: string, way: string, text: string}[]}} Traffic */

export {};
