// The server's words, as the page shows them.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The server quotes with backticks. A key that is so quoted is called by its title, if `params` are given.
 * @param {string} text @param {Map<string, Param>} [params]
 */
export const quoted = (text, params) => text.replace(/`([^`]*)`/g, (_, key) => `“${params?.get(key)?.about ?? key}”`);

/** @param {Mistake} mistake */
export function said({ message, remedy }) {
  const problem = `${capital(message)}.`;
  return remedy ? `${problem} ${capital(remedy).replace(/[^?.]$/, "$&.")}` : problem;
}

/** @param {unknown} failure */
export const reason = (failure) => (failure instanceof Error ? failure.message : String(failure));
