// A request to the bot outside the socket. It is plain text, which a frame with no origin may send.

/**
 * It never throws. The status is 0 if the bot was not reached in time.
 * @param {string} path @param {object} fields @param {number} [patience] milliseconds
 * @returns {Promise<{status: number, answer: Record<string, any>}>}
 */
export async function post(path, fields, patience = 30_000) {
  const signal = AbortSignal.timeout(patience);
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(fields), signal });
    return { status: response.status, answer: await response.json().catch(() => ({})) };
  } catch {
    return { status: 0, answer: {} };
  }
}
