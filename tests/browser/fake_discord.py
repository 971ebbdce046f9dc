"""A page that frames an Activity and answers it as Discord's client does.

Playwright serves it at the frame's own origin, which the SDK trusts, so tests need no fixed port.
"""

import json
from pathlib import Path
from urllib.parse import urlencode

SDK = Path(__file__).parents[2] / ".ci/node_modules/@discord/embedded-app-sdk"
DESKTOP = {"platform": "desktop"}

_HOST = """<!doctype html>
<body style="margin: 0">
<script>
const plan = PLAN;
window.heard = [];
addEventListener("message", ({ source, data: [opcode, body] }) => {
  heard.push(JSON.parse(JSON.stringify([opcode, body])));
  const step = opcode === 0 ? "HANDSHAKE" : body.cmd;
  const reply = (fields) => source.postMessage([1, { nonce: body.nonce ?? null, ...fields }], "*");
  const trouble = plan.troubles[step]?.shift();
  if (trouble === "silence") return;
  if (trouble === "close") return source.postMessage([2, { code: 4000, message: "Gone" }], "*");
  if (trouble === "refusal") {
    return reply({ cmd: step, evt: "ERROR", data: { code: 5000, message: "Denied" } });
  }
  if (step === "HANDSHAKE") {
    const config = { api_endpoint: "//discord.test/api", environment: "production" };
    return reply({ cmd: "DISPATCH", evt: "READY", data: { v: 1, config } });
  }
  const answers = {
    AUTHORIZE: { code: plan.code },
    SUBSCRIBE: { evt: body.evt },
    SET_ACTIVITY: { name: "Solitaire", type: 0 },
    SHARE_LINK: { success: true, didCopyLink: false, didSendMessage: true },
    OPEN_EXTERNAL_LINK: { opened: true },
  };
  const data = step !== "AUTHENTICATE" ? answers[step] ?? null : {
    access_token: body.args.access_token,
    scopes: ["identify"],
    expires: "2100-01-01T00:00:00Z",
    user: { id: "1", username: "ann", discriminator: "0", public_flags: 0 },
    application: { id: "2", name: "Solitaire", description: "" },
  };
  reply({ cmd: step, evt: null, data });
});
</script>
<iframe src="SOURCE" SANDBOX style="border:0; width: 100vw; height: 100vh; display: block"></iframe>
"""


async def frame_in_discord(
    page, url, *, code="code", instance="instance-1", device=DESKTOP, opaque=False, **troubles
):
    """Gives the frame. `AUTHORIZE=["refusal"]` fails the first try; also "close" or "silence"."""
    query = urlencode({"frame_id": f"frame-{code}", "instance_id": instance, **device})
    plan = json.dumps({"code": code, "troubles": troubles})
    html = _HOST.replace("PLAN", plan).replace("SOURCE", f"{url}?{query}")
    html = html.replace("SANDBOX", 'sandbox="allow-scripts"' if opaque else "")
    await page.route(
        f"{url}discord", lambda route: route.fulfill(body=html, content_type="text/html")
    )
    await page.goto(f"{url}discord")
    return page.frames[1]


async def set_layout(page, mode):
    """1 is picture-in-picture. As in Discord, only a frame that has subscribed is told."""
    await page.wait_for_function("heard.some(([, body]) => body.cmd === 'SUBSCRIBE')")
    event = {"cmd": "DISPATCH", "evt": "ACTIVITY_LAYOUT_MODE_UPDATE", "nonce": None}
    message = [1, event | {"data": {"layout_mode": mode}}]
    await page.evaluate("message => frames[0].postMessage(message, '*')", message)


async def asked(page, command):
    """The arguments of the newest such command, once there is one."""
    newest = "cmd => heard.findLast(([, body]) => body.cmd === cmd)"
    found = await page.wait_for_function(newest, arg=command)
    return (await found.json_value())[1].get("args")


async def heard(page):
    """What the frame has sent. A nonce is random, so only its length is kept."""
    messages = await page.evaluate("heard")
    return [[opcode, body | {"nonce": len(body.get("nonce", ""))}] for opcode, body in messages]
