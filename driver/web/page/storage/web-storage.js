// localStorage and sessionStorage, which the browser may block. Earlier releases kept all work there.

/** @typedef {'localStorage' | 'sessionStorage'} StorageArea */

/** @type {<Result>(use: () => Result) => Result | undefined} */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(area: StorageArea, key: string) => any} Undefined if there is none, or it is not JSON. */
export const readWebStorage = (area, key) => unlessBlocked(() => JSON.parse(window[area].getItem(key) ?? ''));

/** @type {(key: string, text: string) => void} If it fails, a reload opens what was used last. */
export const writeSession = (key, text) => unlessBlocked(() => sessionStorage.setItem(key, text));

/** @param {string} prefix */
export const localKeys = (prefix) => unlessBlocked(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
