// The server's words, as the page shows them.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "Leeches" for a table such as `a.leeches`. Anything that is no key stays as it is. @param {string} key */
function inWords(key) {
  const isKey = /^[a-z_]{2,}(\.[\p{L}\d_*+' -]+)+$/u.test(key) && !/\.(toml|csv|xlsx?|ods|txt)$/.test(key);
  return isKey ? capital(key.split(".").slice(1).join(" ").replaceAll("_", " ")) : key;
}

/**
 * The server quotes with backticks. A key that is so quoted is called by its title, if `params` are given.
 * @param {string} text @param {Map<string, Param>} [params]
 */
export const quoted = (text, params) =>
  text.replace(/`([^`]*)`/g, (_, key) => `“${params ? (params.get(key)?.about ?? inWords(key)) : key}”`);

/** In full, as the file's text needs it. @param {Mistake} mistake */
export function said({ message, remedy }) {
  const problem = `${capital(message)}.`;
  return remedy ? `${problem} ${capital(remedy).replace(/[^?.]$/, "$&.")}` : problem;
}

/** @param {unknown} failure */
export const reason = (failure) => (failure instanceof Error ? failure.message : String(failure));
