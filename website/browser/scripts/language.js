// The scripts are shared, and each language has its pages in a folder of its own.
const { lang, dataset } = document.documentElement;

export const language = lang;
/** The address of a file, given from the top of this language's pages. */
export const inThisLanguage = (name) => new URL(dataset.content_root + name, location);
