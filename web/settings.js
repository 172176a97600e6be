// What the page remembers in this browser, apart from games.

/**
 * @param {(settings: Storage) => void} use
 * @param {"localStorage" | "sessionStorage"} scope All tabs share the first. The second is this tab's, and outlasts a reload.
 */
export function withSettings(use, scope = "localStorage") {
  try {
    use(window[scope]);
  } catch {
    // Where storage is full or forbidden, each visit is like the first.
  }
}
