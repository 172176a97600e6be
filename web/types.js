// The JSON between the page and the server. `view/` and `action.rs` hold the other end.

/** @typedef {"r" | "b" | "y" | "g"} Seat */
/** @typedef {"P" | "B" | "N" | "E" | "K" | "Bishop" | "Knight" | "R"} Kind */
/** @typedef {string} Square Such as `b1`, in every variant. `Edges` has the name that a person sees. */
/** @typedef {{files: string[], ranks: number[]}} Edges What is shown for the files a to h and the ranks 1 to 8. */
/** @typedef {"play" | "record" | "study"} GameKind */
/** @typedef {string | null} Exit The words for a turn by which its seat left the game. */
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
 * @property {Exit} exit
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
 * @property {number | null} clock The milliseconds that it had left after its last turn.
 */

/**
 * What is on the table at the turn being looked at.
 * @typedef {object} Frame
 * @property {number} node
 * @property {string} comment
 * @property {Story[]} events
 * @property {number} ply
 * @property {Edges} edges
 * @property {string} fen
 * @property {string | null} fen4
 * @property {Seat} seat
 * @property {Pieces} pieces
 * @property {Standing[]} standings
 * @property {{square: Square, kind: Kind}[]} waiting Pawns on their far edge, and what for.
 * @property {{face: number, used: boolean, usable: boolean}[]} dice
 * @property {{ply: number, seat: Seat, dice: number[], steps: Step[], exit: Exit}[]} recent The last turn of each seat.
 * @property {Step[]} made The moves of this turn so far.
 * @property {Step[]} moves The moves that a person may make now.
 * @property {boolean} mayEnd
 * @property {string | null} resignation What the button for it says, if a person may resign.
 * @property {number | null} quietLeft Turns until the game ends for want of progress, if few.
 * @property {{winners: Seat[], headline: string, reason: string} | null} outcome
 */

/** @typedef {{name: string, engine: string | null, level: number | null}} Player A person may have no name. */

/**
 * @typedef {object} Line
 * @property {string} turn
 * @property {string | null} site
 * @property {Move[]} moves
 * @property {boolean} played Whether the main line has it here.
 * @property {boolean} exact Whether its figures are those of perfect play.
 * @property {LineStep[]} line The turn, and those that are expected to follow it.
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
 * @property {boolean} judged Whether the figures are those of the review's judge.
 * @property {{done: number, planned: number, verdict: "open" | "only-turn" | "first-is-best" | "too-close"} | null} rollout In games for each turn.
 * @property {Line[]} lines
 */

/** @typedef {{dice: number[], chance: number, played: string, moves: Move[], lead: number, wins: number}} RollRow */

/**
 * What the host says of a draft position.
 * @typedef {object} Check
 * @property {string | null} problem
 * @property {string | null} fen All six fields, if they can be read. It need not be legal.
 * @property {Seat[]} out The seats that take no turns.
 * @property {Edges} edges
 * @property {string} variant
 * @property {boolean} isOver
 * @property {[Piece, string][]} pieces Those of the variant, each with its name in a FEN.
 * @property {boolean} countsKings Or else the seats that are out.
 */

/** @typedef {{seat: Seat, played: string, dice: number[], words: string}} LineStep A turn of a line that can be previewed. */

/**
 * @typedef {object} Verdict
 * @property {number} ply How many turns came before the one that is judged.
 * @property {Seat} seat
 * @property {string} played That turn, as it stands in a sentence.
 * @property {number} loss
 * @property {string | null} class
 * @property {string | null} sign
 * @property {boolean} isClose Whether a deeper look may well give it another class.
 * @property {string | null} reason
 * @property {boolean} namesBest Whether the reason gives the best turn away.
 * @property {LineStep[]} line
 * @property {LineStep[]} bestLine
 */

/**
 * @typedef {object} Practice
 * @property {Seat} seat
 * @property {string} source The game that it is from, in a sentence; or empty.
 * @property {number} left The puzzles that are to come after this one.
 * @property {"solved" | "missed" | null} outcome That of the first try.
 * @property {boolean} isJudging
 * @property {boolean | null} isAccepted Whether the turn that is shown is an answer.
 * @property {Verdict | null} attempt
 * @property {{words: string, moves: Move[], mistake: Verdict | null} | null} answer Once it is found or asked for.
 */

/** @typedef {{by: string, name: string, turns: number, loss_per_turn: number, loss_per_turn_interval: number[] | null}} ReportRow */
/** @typedef {{unit: string, games: number, work_on: {text: string}[], rows: ReportRow[]}} Report As `chaturaji review` writes it. */

/**
 * How one player is doing in the saved games.
 * @typedef {object} Progress
 * @property {[string, number][]} players Each with the number of their games.
 * @property {string} player
 * @property {number} games
 * @property {number} reviewed
 * @property {number} puzzles
 * @property {number} due
 * @property {Report[]} reports
 */

/** @typedef {{turn: string, words: string, games: number, result: number | null, wins: number | null}} Continuation */

/**
 * @typedef {object} Findings
 * @property {string} chart An SVG document. Until the review is done it is empty, and there are only slips.
 * @property {{seat: Seat, loss: number | null, luck: number | null}[]} accounts
 * @property {{seat: Seat, name: string, sentences: string[], turns: [number, string][]}[]} recaps
 * @property {string} caveat
 * @property {Verdict[]} slips The inaccuracies, and worse.
 * @property {[number, string | null][]} corrections The ply and the first class of each turn that has since got another.
 */

/**
 * @typedef {object} View
 * @property {number} version Grows with every change.
 * @property {number} revision Changes with the frame. A move names the one that it was made in.
 * @property {{name: string, levels: number | null}[]} engines With the highest level, if any.
 * @property {string} variant
 * @property {boolean} countsPlaces
 * @property {{face: number, kinds: Kind[]}[]} faces
 * @property {Player[]} players Outside play, a seat has the engine that its name stands for.
 * @property {Player[]} seating Those who would play the next game.
 * @property {number} pace An engine's time for a turn, in milliseconds.
 * @property {string | null} analyst The engine that analyses, in analysis.
 * @property {number} game Changes with the game that is open.
 * @property {GameKind} kind
 * @property {"playing" | "entering" | "exploring"} mode What a turn on the board does.
 * @property {boolean} atHead Whether the end of the main line is shown.
 * @property {TurnList} list
 * @property {Frame} frame
 * @property {boolean} mayUndo
 * @property {boolean} mayRedo
 * @property {boolean} mayCorrect Whether the side line that is shown can correct the record.
 * @property {{illegal: Turn, later: number} | null} correction One that is half done.
 * @property {boolean} mayHurry Whether only engines are left in the game.
 * @property {boolean} hurried
 * @property {string | null} notice What the last change did.
 * @property {string[]} doubts About the record that the game came from.
 * @property {{running: boolean, depth: number | null, exact: boolean, mean: number | null, rows: RollRow[]} | null} rolls
 * @property {Advice | null} advice
 * @property {{id: number, effort: string, done: number, turns: number, shared: number, ready: boolean} | null} review
 * @property {{ply: number, verdict: Verdict | null} | null} retry The turn being tried again.
 * @property {boolean} wantsThreats
 * @property {{text: string, moves: Move[]}[] | null} threats
 * @property {boolean} hasTutor
 * @property {Verdict | null} blunder The tutor's warning.
 * @property {Practice | null} practice
 * @property {{running: boolean, done: number, total: number, trouble: string | null} | null} batch The review of many games.
 * @property {{post: number, message: string}[]} faults
 * @property {string | null} warning
 */

/** @typedef {{do: string} & Record<string, unknown>} Action */

/**
 * @typedef {object} Summary
 * @property {string} variant
 * @property {string[]} names
 * @property {number[]} points
 * @property {number} turns
 * @property {number} sideTurns
 * @property {boolean} over
 */

/** @typedef {Summary & {id: number, changed: number, kind: GameKind}} SavedGame `changed` is in milliseconds from 1970. */
/** @typedef {{date: string | null, summary: Summary} | {problem: string}} ListedGame */
/** @typedef {{games: ListedGame[], isCut: boolean}} Contents The games of a text. */

/** @typedef {{next: number, lines: {engine: string, way: string, text: string}[]}} Traffic */

/**
 * @typedef {object} Host
 * @property {(path: string, options?: RequestInit) => Promise<Response>} send
 * @property {string} unreachable What to say if it does not answer.
 * @property {boolean} hasProcesses Whether its engines speak the protocol over pipes.
 * @property {(record: string) => Promise<string>} [linkTo] Makes an address that holds a record.
 * @property {(open: (record: string) => Promise<unknown>) => void} [onLink] Passes on those that are opened.
 * @property {Keeper} [keeper] If it keeps the games where a browser may clear them.
 */

/**
 * @typedef {object} Keeper
 * @property {() => Promise<boolean>} isProtected Whether the browser has promised not to clear the games.
 * @property {() => Promise<boolean>} protect Asks it for that promise. Both fail where it cannot be asked.
 * @property {() => Promise<{file: Blob, count: number}>} saveAll
 * @property {(file: Blob) => Promise<Loaded>} loadAll Adds games, and replaces none.
 */

/**
 * @typedef {object} Loaded
 * @property {number} added
 * @property {number} known How many were there already.
 * @property {{number: number, cause: string}[]} refused
 */

export {};
