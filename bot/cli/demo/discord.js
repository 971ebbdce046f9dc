// Frames the table, and answers it as Discord's client would.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Record<string, string>} */
const codes = JSON.parse(document.body.dataset.codes ?? "");
const [player, other] = location.search ? Object.keys(codes).reverse() : Object.keys(codes);
const frame = /** @type {HTMLIFrameElement} */ (find("iframe"));

/** @param {object} body */
const tell = (body) => frame.contentWindow?.postMessage([1, body], location.origin);

/** @param {string} text */
function showDialog(text) {
  find("#asked").textContent = text;
  /** @type {HTMLDialogElement} */ (find("dialog")).showModal();
}

/** @type {Record<string, (args: any) => unknown>} */
const COMMANDS = {
  AUTHORIZE: () => ({ code: codes[player] }),
  SET_ACTIVITY: ({ activity }) => find("#status").replaceChildren(activity.details),
  OPEN_INVITE_DIALOG: () => showDialog(`Discord would ask whom to invite. Tap “Join as ${other}”.`),
  SHARE_LINK: ({ message }) => showDialog(`Discord would ask where to post this:\n\n${message}`),
  OPEN_EXTERNAL_LINK: ({ url }) => void open(url, "_blank", "noopener"),
};

addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow) return;
  const [opcode, { cmd, args, nonce }] = data;
  if (opcode === 0) tell({ cmd: "DISPATCH", evt: "READY", nonce: null, data: {} });
  else tell({ cmd, evt: null, nonce, data: COMMANDS[cmd]?.(args) ?? null });
});

find("#size").addEventListener("click", () => {
  const isSmall = frame.classList.toggle("small");
  find("#size").textContent = isSmall ? "Enlarge" : "Shrink";
  const data = { layout_mode: Number(isSmall) };
  tell({ cmd: "DISPATCH", evt: "ACTIVITY_LAYOUT_MODE_UPDATE", nonce: null, data });
});

find("#name").textContent = player;
find("#other").textContent = `Join as ${other}`;
find("#other").setAttribute("href", location.search ? "discord.html" : "?second");
frame.src = `./?frame_id=${crypto.randomUUID()}&instance_id=demo&platform=desktop`;
