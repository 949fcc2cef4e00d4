// The shapes in which the server describes a board game.

/**
 * @typedef {object} Space
 * @property {string} kind a colour, "station", "jail" and so on
 * @property {string} name as players would say it, such as "the first red"
 * @property {boolean} own whether the players typed that name
 */

/**
 * @typedef {object} View
 * @property {(string | null)[]} computers by seat: the computer's level, or null for a person
 * @property {{ chooser: number | null }} position
 * @property {boolean} may_ask_undo
 * @property {{ seat: number | null, name: string, text: string } | null} undo_request
 * @property {boolean} rewound whether there is anything to redo
 * @property {string} spoken
 * @property {"real" | "dealt"} cards
 * @property {{ number: number, of: number, title: string, text: string, line: string } | null} lesson
 */

/**
 * @typedef {object} Snapshot
 * @property {number} revision
 * @property {number | null} seat
 * @property {string[]} players
 * @property {string | null} result
 * @property {boolean} can_undo
 * @property {{ rematch: number } | null} live
 * @property {View} view
 */

export {};
