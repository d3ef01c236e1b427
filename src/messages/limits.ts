/** UTF-8 bytes of title, text, pros and cons together. */
export const MAX_TEXT_BYTES = 64 * 1024;
/** One review as JSON: room for its text with every character escaped. */
export const MAX_MESSAGE_BYTES = 1024 * 1024;
export const MAX_REQUEST_BYTES = 16 * 1024 * 1024;
/** Characters of an id, a source, a category, a version or an attribute's value. */
export const MAX_ID_LENGTH = 256;
export const MAX_NAME_LENGTH = 1024;
export const MAX_ATTRIBUTES = 20;
export const MAX_ATTRIBUTE_NAME_LENGTH = 64;
/** `KEY=VALUE` conditions in one slice. */
export const MAX_CONDITIONS = 100;
export const MAX_REQUEST_ENTRIES = 100_000;
/** For how long after its acceptance an import can be undone. */
export const UNDO_MS = 8 * 86_400_000;
/** Levels of nesting in JSON or XML. */
export const MAX_DEPTH = 64;

/** Of an aspect's id or a term in a taxonomy. */
export const MAX_ASPECT_NAME_LENGTH = 60;
