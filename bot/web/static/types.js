/**
 * The shapes that docs/table-protocol.md describes, and those that the modules share.
 *
 * @typedef {(string | {time: number, style: string})[]} Text
 * @typedef {{type: string, [field: string]: unknown}} Message
 * @typedef {(message: Message) => void} Enter opens or starts a game, or a sheet over it
 * @typedef {{outcome: "ok" | "refused" | "stale", text?: Text | null}} Done
 * @typedef {{four_colour: boolean, high_contrast: boolean, light: boolean, autoplay: boolean,
 *   end_turn: string, streak_reminder: boolean, one_tap: boolean | null, left_handed: boolean,
 *   figures: boolean, sound: boolean, vibration: boolean, notify: boolean, reactions: boolean, felt: string,
 *   back: string}} Settings
 * @typedef {{name: string, label: string, enabled: boolean, confirm: Text | null,
 *   send: Message, pressing?: boolean}} Control
 * @typedef {{label: string, value: string, note: string}} Tile
 * @typedef {{seat: number, move: string, cards: string[], turned: string | null,
 *   automatic: boolean, text: string}} Step
 * @typedef {{key: string, name: string, waste: boolean, reserve: boolean, match: boolean,
 *   shared: boolean, kings_only: boolean, take_back: boolean, groups: boolean}} Variant
 * @typedef {{game: string, title: string, lines: Text[], controls: Control[],
 *   racers?: Racer[]}} Room
 * @typedef {{name: string, own: boolean, place: number | null, home: number, share: number,
 *   note: string, short: string, seat?: number | null, trail?: [number, number][]}} Racer
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} home
 * @property {number} total
 * @property {{down: number, up: string[]}[]} columns
 * @property {number} stock
 * @property {boolean} may_redeal
 * @property {string | null} stock_note
 * @property {{count: number, up: string[]}} waste
 * @property {string[]} reserve
 *
 * @typedef {object} View
 * @property {string} game
 * @property {number} version
 * @property {string} status
 * @property {Variant} variant
 * @property {string | null} race
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {Seat[]} seats
 * @property {(string | null)[][]} foundations
 * @property {{move: string, card: string | null}[]} legal
 * @property {boolean} dealt
 * @property {Step[]} steps
 * @property {Text} heading
 * @property {Text[]} told
 * @property {Text[]} notes
 * @property {Text | null} instruction
 * @property {string | null} hint
 * @property {{deadline: number, now: number, forfeits: boolean} | null} clock
 * @property {{seconds: number, runs_for: number | null, moves: number} | null} figures
 * @property {Text[] | null} leg_result
 * @property {{headline: string, lines: Text[], winner: number | null, figures?: Tile[],
 *   racers?: Racer[] | null} | null} result
 * @property {Control[]} controls
 */

/**
 * Every pile by its key, buried card first. A card that is not known is null. A key is a seat and
 * a pile, as `0:5` or `1:w`, or a foundation's suit and number, as `H:f0`.
 * @typedef {Record<string, (string | null)[]>} Piles
 *
 * A place in a pile. It counts from the bottom, so it holds while cards above it come and go.
 * @typedef {{pile: string, index: number}} Spot
 *
 * A card that is picked up, with all that lies on it.
 * @typedef {Spot & {card: string}} Grip
 *
 * What the player asked for: a move, a draw, or else a control's message. A `wrong` one is sent
 * only to learn why. Once `sent`, it keeps its id, so it can't be played twice.
 * @typedef {({grip: Grip, target: string} | {draw: true, turnsOver: boolean}
 *   | {message: Message, madeAt: number})
 *   & {wrong?: true, sent?: {id: string, move: string}}} Wish
 */

export {};
