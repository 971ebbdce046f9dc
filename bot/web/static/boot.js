// Gets the page going after a request has failed. It is no module, and uses nothing new, so that
// it also runs where the rest can't.

(() => {
  const TRIES = 5;
  const PAUSE = 1000; // milliseconds, and more with each try

  /** Unless the page has started, and has taken these words away. @param {string} state */
  function show(state) {
    const words = document.getElementById("loading");
    if (words) words.className = state;
  }

  /** A module that has failed is not asked for again, so it takes a new page. @param {number} tries */
  function reload(tries) {
    if (tries > TRIES) return show("failed");
    const again = () => {
      history.replaceState({ tries }, "");
      location.reload();
    };
    // Not while the bot is out of reach, or the browser's own error would take the page's place.
    const look = () =>
      fetch(location.href).then(
        (answer) => (answer.ok ? again() : reload(tries + 1)),
        () => reload(tries + 1),
      );
    setTimeout(look, tries * PAUSE);
  }

  /** @param {Event} event */
  function mend(event) {
    const { target } = event;
    if (target instanceof HTMLScriptElement) {
      reload(1 + (Number(Object(history.state).tries) || 0));
    } else if (target instanceof HTMLLinkElement && target.rel === "stylesheet") {
      setTimeout(() => target.replaceWith(target.cloneNode()), PAUSE);
    } else if (event instanceof ErrorEvent) {
      show("old");
    }
  }

  addEventListener("error", mend, true);
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.matches("#loading button")) location.reload();
  });
})();
