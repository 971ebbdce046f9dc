// The service worker, which only leads from a notification back to the table. It keeps no files.

const worker = /** @type {any} */ (self); // the type checker knows the page's globals, not these

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showTable());
});

async function showTable() {
  const { scope } = worker.registration;
  /** @type {{url: string, focus: () => Promise<void>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const table = pages.find(({ url }) => url.split(/[?#]/)[0] === scope);
  await (table ? table.focus() : worker.clients.openWindow(scope));
}
