// The shapes in which the server tells a page of a cube game: table/cube/views.py and live/status.py make them.

/** @typedef {Record<string, string>} ByLetter players' names by X and O, or the holders or colours of faces by place */
/** @typedef {{ face: string, clockwise: boolean, middle: boolean, name: string, text: string }} Twist */
/** @typedef {{ cells: number[], outcome: string }} Line */
/** @typedef {{ colours: string, marks: string, won: ByLetter, cell: number, twist?: Twist, lines?: Line[] }} Frame */

/**
 * @typedef {object} Position
 * @property {string} colours
 * @property {string} marks
 * @property {ByLetter} won
 * @property {string | null} must_play
 * @property {string | null} result
 * @property {string} player
 * @property {number} turns
 * @property {string} text
 */

/** @typedef {{ move: string, player: string, face: string, top: string, frames: Frame[] }} Story one turn, in frames */
/** @typedef {{ story: Story, directions: string[], reason?: string }} Advised a move that is planned or hinted at */

/**
 * @typedef {object} Row of the log
 * @property {number} revision
 * @property {string} type
 * @property {string} text
 * @property {string} spoken
 * @property {boolean} retraced
 * @property {ByLetter} took
 */

/**
 * @typedef {object} View
 * @property {ByLetter} names
 * @property {ByLetter} scheme
 * @property {ByLetter} stickers
 * @property {"taps" | "camera" | "video" | "demo"} mode
 * @property {string | null} start
 * @property {Position} position
 * @property {number} moved the revision at which the position last changed
 * @property {Story | null} last
 * @property {Row[]} log
 * @property {{ player: string, level: string } | null} computer
 * @property {boolean} computers_turn
 * @property {boolean} may_be_hinted
 * @property {boolean} may_swap
 * @property {Advised | null} plan
 * @property {Advised | null} hint
 * @property {{ number: number, of: number, title: string, text: string } | null} lesson
 */

/**
 * @typedef {object} Status the referee's, while it is watching
 * @property {string} phase
 * @property {string} colours
 * @property {string} marks
 * @property {string} text
 * @property {string | null} show
 * @property {Twist[][]} due
 * @property {{ text: string, twist: Twist | null, cell: number | null }[]} repair
 */

/** @typedef {{ id: number, revision: number, can_undo: boolean, can_redo: boolean, view: View }} Snapshot */

// oxlint-disable-next-line unicorn/require-module-specifiers
export {};
