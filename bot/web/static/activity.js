// What the page asks of Discord's client, as an Activity.

import { Bridge, BridgeError } from "./bridge.js";
import { post } from "./post.js";

/** @import {Text} from "./types.js" */

const TIME_FOR_A_PERSON = 300_000; // milliseconds, where Discord may open a dialog
const PICTURE_IN_PICTURE = 1;
const LONGEST_SHARE = 1000;

/** @typedef {"silent" | "refused" | "unreachable"} Failure */

export class Activity {
  /** A frame shakes hands once, so a second try uses the same bridge. */
  #bridge;
  #clientId;
  /** Whether Discord has taken the access token. Until then it refuses most commands. */
  #isKnown = Promise.resolve(false);

  /** @param {string} clientId */
  constructor(clientId) {
    this.#clientId = clientId;
    this.#bridge = new Bridge(clientId);
  }

  /**
   * Gives a session, or the bot's reason to refuse one, or what failed on the way there.
   * @returns {Promise<{session?: string, text?: Text, failure?: Failure, reason?: string}>}
   */
  async signIn() {
    try {
      const instance = new URLSearchParams(location.search).get("instance_id");
      const { status, answer } = await post("activity", {
        code: await this.#authorize(),
        instance,
      });
      const { session, access_token } = answer;
      // The game needs no more than the session, so it does not wait for this.
      if (session) this.#isKnown = this.#succeeds("AUTHENTICATE", { access_token });
      if (session || status === 401) return answer;
      throw new Error(status ? `The bot gave ${status}` : "The bot did not answer");
    } catch (error) {
      this.#report(error);
      if (!(error instanceof BridgeError)) return { failure: "unreachable" };
      return error.reason ? { failure: "refused", reason: error.reason } : { failure: "silent" };
    }
  }

  /** @returns {Promise<string>} the code that tells the bot who this is */
  async #authorize() {
    await this.#bridge.ready();
    const wish = {
      client_id: this.#clientId,
      response_type: "code",
      state: "",
      prompt: "none",
      scope: ["identify", "rpc.activities.write"],
    };
    return (await this.#bridge.command("AUTHORIZE", wish, TIME_FOR_A_PERSON)).code;
  }

  /** @param {(isSmall: boolean) => void} changed */
  async onPictureInPicture(changed) {
    const hear = (/** @type {{layout_mode: number}} */ data) =>
      changed(data.layout_mode === PICTURE_IN_PICTURE);
    await this.#isKnown;
    const event = "ACTIVITY_LAYOUT_MODE_UPDATE";
    await this.#bridge.subscribe(event, hear).catch((error) => this.#report(error));
  }

  /** What friends read under the player's name. @param {string} details */
  async setStatus(details) {
    if (await this.#isKnown)
      await this.#succeeds("SET_ACTIVITY", { activity: { type: 0, details } });
  }

  /** Discord's invitations take a server and a permission; a link can be shared anywhere. */
  async invite(/** @type {string} */ message) {
    await this.#isKnown;
    const dialog = this.#bridge.command("OPEN_INVITE_DIALOG", undefined, TIME_FOR_A_PERSON);
    return dialog.then(
      () => true,
      (error) => !error.reason || this.share(message),
    );
  }

  /** Opens Discord's dialog for a message with a link to the Activity. @param {string} text */
  async share(text) {
    await this.#isKnown;
    const message = text.slice(0, LONGEST_SHARE);
    return this.#succeeds("SHARE_LINK", { message }, TIME_FOR_A_PERSON);
  }

  /** Has Discord open a page in the player's browser. @param {string} url */
  openOutside(url) {
    return this.#succeeds("OPEN_EXTERNAL_LINK", { url }, TIME_FOR_A_PERSON);
  }

  /** @param {string} command @param {object} args @param {number} [patience] */
  async #succeeds(command, args, patience) {
    try {
      await this.#bridge.command(command, args, patience);
      return true;
    } catch (error) {
      this.#report(error);
      return false;
    }
  }

  /** To the bot's log and to Discord's, as a phone has no console. @param {unknown} error */
  #report(error) {
    const failure = String(error instanceof Error ? error.message : error).slice(0, 200);
    post("activity-failure", { failure });
    this.#bridge.command("CAPTURE_LOG", { level: "error", message: failure }).catch(() => {});
  }
}
