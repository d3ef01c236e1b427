/** UTF-8 bytes of title, text, pros and cons together. */
export const MAX_TEXT_BYTES = 64 * 1024;
/** One review as JSON: room for its text with every character escaped. */
export const MAX_MESSAGE_BYTES = 1024 * 1024;
export const MAX_REQUEST_BYTES = 16 * 1024 * 1024;
/** Characters of an id, a source, a category or a version. */
export const MAX_ID_LENGTH = 256;
export const MAX_NAME_LENGTH = 1024;
export const MAX_REQUEST_ENTRIES = 100_000;
/** Levels of nesting in JSON or XML. */
export const MAX_DEPTH = 64;
