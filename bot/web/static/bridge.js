// Talking to the Discord client that frames this page. A message is `[opcode, body]`.
// The tests hold these messages to those of Discord's Embedded App SDK, at SDK_VERSION.

const SDK_VERSION = "2.5.0";
const [HANDSHAKE, FRAME, CLOSE] = [0, 1, 2];
const FIRST_MOBILE_WITH_SDK_VERSION = 250;
const PATIENCE = 10_000; // milliseconds
const READY = "READY";
// Discord's clients. The apps for phones speak from the page's own origin, or from none.
const HOSTS = /^(https:\/\/((ptb|canary)\.)?discord(app)?\.com|null)$/;

export class BridgeError extends Error {
  /** @param {string} message @param {string} [reason] Discord's own words, if it gave any */
  constructor(message, reason) {
    super(reason ? `${message}: ${reason}` : message);
    this.reason = reason;
  }
}

export class Bridge {
  /**
   * What waits for an answer, by nonce.
   * @type {Map<string, {resolve: (data: any) => void, reject: (error: Error) => void}>}
   */
  #waiting = new Map();
  /** By event. @type {Map<string, (data: any) => void>} */
  #listeners = new Map();
  /** @type {Error | null} */
  #closed = null;
  #isReady = false;
  #clientId;

  /** @param {string} clientId */
  constructor(clientId) {
    this.#clientId = clientId;
    addEventListener("message", (event) => this.#hear(event));
  }

  /** Shakes hands, unless that is done. */
  async ready() {
    if (this.#isReady) return;
    const query = new URLSearchParams(location.search);
    const mobileVersion = Number.parseInt(query.get("mobile_app_version") ?? "", 10);
    const takesVersion =
      query.get("platform") === "desktop" || mobileVersion >= FIRST_MOBILE_WITH_SDK_VERSION;
    const greeting = {
      v: 1,
      encoding: "json",
      client_id: this.#clientId,
      frame_id: query.get("frame_id"),
      ...(takesVersion && { sdk_version: SDK_VERSION }),
    };
    await this.#ask(HANDSHAKE, greeting, READY, PATIENCE);
  }

  /**
   * Gives the answer's data. Throws if Discord refuses, closes, or stays silent.
   * @param {string} cmd
   * @param {object | undefined} args
   * @returns {Promise<any>}
   */
  command(cmd, args, patience = PATIENCE) {
    const nonce = crypto.randomUUID();
    return this.#ask(FRAME, { cmd, args, nonce }, nonce, patience);
  }

  /** @param {string} evt @param {(data: any) => void} listener */
  subscribe(evt, listener) {
    this.#listeners.set(evt, listener);
    const nonce = crypto.randomUUID();
    return this.#ask(FRAME, { cmd: "SUBSCRIBE", evt, nonce }, nonce, PATIENCE);
  }

  /** @param {number} opcode @param {object} body @param {string} key @param {number} patience */
  async #ask(opcode, body, key, patience) {
    if (this.#closed) throw this.#closed;
    const answer = new Promise((resolve, reject) => {
      this.#waiting.set(key, { resolve, reject });
      const silence = `Discord did not answer ${"cmd" in body ? body.cmd : "the handshake"}`;
      setTimeout(() => reject(new BridgeError(silence)), patience);
      // An Activity that is popped out is framed by a window that the client opened.
      const host = window.parent.opener ?? window.parent;
      host.postMessage([opcode, body], "*"); // the referrer is lost when the frame reloads
    });
    return answer.finally(() => this.#waiting.delete(key));
  }

  /** @param {MessageEvent} event */
  #hear({ origin, data }) {
    if (!(origin === location.origin || HOSTS.test(origin)) || !Array.isArray(data)) return;
    const [opcode, body] = data;
    if (opcode === CLOSE) {
      this.#closed = new BridgeError("Discord closed the Activity", String(body?.message));
      for (const { reject } of this.#waiting.values()) reject(this.#closed);
    } else if (opcode === FRAME && body?.evt === READY) {
      this.#isReady = true;
      this.#waiting.get(READY)?.resolve(body.data);
    } else if (opcode === FRAME && body?.evt === "ERROR") {
      const refusal = new BridgeError(`Discord refused ${body.cmd}`, String(body.data?.message));
      this.#waiting.get(body.nonce)?.reject(refusal);
    } else if (opcode === FRAME && body?.cmd === "DISPATCH") {
      this.#listeners.get(body.evt)?.(body.data);
    } else if (opcode === FRAME) {
      this.#waiting.get(body?.nonce)?.resolve(body.data);
    }
  }
}
