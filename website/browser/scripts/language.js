// The scripts are shared, and each language has its pages in a folder of its own.
const { lang, dataset } = document.documentElement;

export const language = lang;
/** The address of a file, given from the top of this language's pages. */
export const inThisLanguage = (name) => new URL(dataset.content_root + name, location);

/** A sentence about a download, with its `loaded` and `total` bytes in place. */
export function withMegabytes(sentence, download) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return sentence.replace(/{(\w+)}/g, (_, key) => (download[key] / 1e6).toLocaleString(lang, digits));
}
