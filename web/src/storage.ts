/** Uses the tab's or the site's storage. Even naming one is an error where the reader has forbidden it. */
export function inStorage<T>(kind: "sessionStorage" | "localStorage", use: (storage: Storage) => T): T | null {
  try {
    return use(window[kind]);
  } catch {
    return null;
  }
}
