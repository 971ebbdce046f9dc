// Words that are too long for their row get smaller, as a row that grows would move the cards.

const SCALES = [1, 0.9, 0.8];

/**
 * The text in it takes its size from `--squeeze`.
 * @param {HTMLElement} element @param {number} room pixels of height
 * @returns {() => void} to be called when the text has changed
 */
export function squeezing(element, room) {
  const squeeze = () => {
    for (const scale of SCALES) {
      element.style.setProperty("--squeeze", String(scale));
      const heights = [...element.children].map((child) => child.clientHeight);
      if (heights.reduce((sum, height) => sum + height, 0) <= room) break;
    }
  };
  addEventListener("resize", squeeze);
  return squeeze;
}
