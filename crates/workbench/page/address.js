// The address says what is shown, as #FILE/TAB. With no file, it is the first screen.

/** @param {string} file */
export const link = (file, tab = "rules") => `#${encodeURIComponent(file)}/${tab}`;

export function place() {
  const [file, tab] = location.hash.slice(1).split("/").map(decodeURIComponent);
  return { file, tab };
}
